import type { ReactElement } from 'react';
import { useField } from '../deck.ts';
import type { Store } from '../engine/Store.ts';
import { MOST_STOPS, STOP_STEP } from '../view/adjust.ts';
import { type Adjustments, BACKDROPS, CHANNELS, type View } from '../view/view.ts';

interface ChoicesProps<Name extends string> {
  title: string;
  shortcut: string;
  names: readonly Name[];
  chosen: Name;
  onChoose: (name: Name) => void;
}

/** Exposure, single channels, and what shows through transparency. */
export function AdjustTools({ view, onUse }: { view: Store<View>; onUse: () => void }): ReactElement {
  const stops = useField(view, 'stops');
  const channel = useField(view, 'channel');
  const backdrop = useField(view, 'backdrop');
  const change = (adjustments: Partial<Adjustments>): void => {
    onUse();
    view.set(adjustments);
  };
  return (
    <div className="player-bar player-adjust">
      <label className="player-group" title="Exposure, in stops (< and >)">
        <span className="player-readout">Exposure</span>
        <input
          type="range"
          min={-MOST_STOPS}
          max={MOST_STOPS}
          step={STOP_STEP}
          value={stops}
          onChange={(event) => change({ stops: event.target.valueAsNumber })}
          onPointerUp={(event) => event.currentTarget.blur()}
        />
        <span className="player-stops figures" aria-hidden="true">
          {stops > 0 && '+'}
          {stops.toFixed(1)}
        </span>
      </label>
      <Choices
        title="Channel"
        shortcut="C"
        names={CHANNELS}
        chosen={channel}
        onChoose={(name) => change({ channel: name })}
      />
      <Choices
        title="Backdrop"
        shortcut="T"
        names={BACKDROPS}
        chosen={backdrop}
        onChoose={(name) => change({ backdrop: name })}
      />
    </div>
  );
}

function Choices<Name extends string>({
  title,
  shortcut,
  names,
  chosen,
  onChoose,
}: ChoicesProps<Name>): ReactElement {
  return (
    <fieldset className="player-group" aria-label={title} title={`${title} (${shortcut})`}>
      <span className="player-readout">{title}</span>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          className="button plain player-tool"
          aria-pressed={name === chosen}
          onClick={() => onChoose(name)}
        >
          {name.charAt(0).toUpperCase() + name.slice(1)}
        </button>
      ))}
    </fieldset>
  );
}
