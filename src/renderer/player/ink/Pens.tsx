import { PenLine } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PenColour } from '../../../common/formats/note.ts';
import { PEN_COLOURS } from '../../../common/review/critic-marks.ts';

export function Pens({
  held,
  onPick,
}: {
  held: string | null;
  onPick: (pen: PenColour) => void;
}): ReactElement[] {
  return (Object.keys(PEN_COLOURS) as PenColour[]).map((pen) => (
    <button
      key={pen}
      type="button"
      className="button plain icon"
      aria-label={`Draw in ${pen}`}
      title={`Draw in ${pen}`}
      aria-pressed={pen === held}
      onClick={() => onPick(pen)}
    >
      <PenLine color={PEN_COLOURS[pen]} />
    </button>
  ));
}
