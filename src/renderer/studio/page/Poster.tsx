import { Film } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { lotApi } from '../client/index.ts';

/** A still of a take or, with none named, of the footage. */
export function Poster({ lotKey, take }: { lotKey: string; take?: string | null }): ReactElement {
  const { href } = lotApi.poster.$url({ param: { lot: lotKey }, query: { take: take ?? undefined } });
  return <LoadedPicture src={href} />;
}

export function LoadedPicture({ src }: { src: string | null }): ReactElement {
  const [broken, setBroken] = useState<string | null>(null);
  if (src !== null && src !== broken) {
    return <img className="poster" src={src} alt="" loading="lazy" onError={() => setBroken(src)} />;
  }
  return (
    <span className="poster">
      <Film />
    </span>
  );
}
