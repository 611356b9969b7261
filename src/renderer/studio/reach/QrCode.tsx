import { type ReactElement, useMemo } from 'react';
import { encode } from 'uqr';

/** The blank margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

export function QrCode({ url }: { url: string }): ReactElement {
  const { size, data } = useMemo(() => encode(url, { border: QUIET_ZONE }), [url]);
  const squares = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <svg className="qr-code" role="img" aria-label="QR code of the link" viewBox={`0 0 ${size} ${size}`}>
      <path fill="#fff" d={`M0 0h${size}v${size}H0z`} />
      <path fill="#000" d={squares.join('')} />
    </svg>
  );
}
