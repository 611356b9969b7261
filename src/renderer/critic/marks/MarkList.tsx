import { MapPin, MoveUpRight, PenLine } from 'lucide-react';
import type { ReactElement } from 'react';
import { whereIs } from './MarkEditor.tsx';
import type { Marker } from './useMarker.ts';

const ICONS = { tap: <MapPin />, drag: <MoveUpRight />, sketch: <PenLine /> };

export function MarkList({ marker }: { marker: Marker }): ReactElement {
  const { marks, chosen, revisit } = marker;
  return (
    <div className="mark-row">
      {marks.map((mark, index) => (
        <button
          // biome-ignore lint/suspicious/noArrayIndexKey: a mark is known by its number.
          key={index}
          type="button"
          className="button figures"
          aria-pressed={index === chosen}
          onClick={() => revisit(index)}
        >
          <b>{index + 1}</b> {ICONS[mark.action]} {whereIs(mark, marker)}
        </button>
      ))}
    </div>
  );
}
