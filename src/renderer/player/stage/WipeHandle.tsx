import { ChevronsLeftRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { useField } from '../deck.ts';
import type { Store } from '../engine/Store.ts';
import type { View } from '../view/view.ts';

/** A native slider across the picture, of which only the thumb takes the pointer. */
export function WipeHandle({ view }: { view: Store<View> }): ReactElement {
  const wipe = useField(view, 'wipe');
  return (
    <div className="player-wipe">
      <input
        type="range"
        aria-label="Wipe position"
        step={0.5}
        value={wipe * 100}
        onChange={(event) => view.set({ wipe: event.target.valueAsNumber / 100 })}
        onPointerUp={(event) => event.currentTarget.blur()}
      />
      <div className="player-wipe-line" style={{ left: `${wipe * 100}%` }}>
        <ChevronsLeftRight />
      </div>
    </div>
  );
}
