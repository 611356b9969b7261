import type { ReactElement } from 'react';
import './controls.css';

interface MeterProps {
  label: string;
  /** From 0 to 1, or null while the amount is unknown. */
  share: number | null;
}

export function Meter({ label, share }: MeterProps): ReactElement {
  return (
    <label className="meter">
      <span>{label}</span>
      <progress value={share ?? undefined} />
    </label>
  );
}
