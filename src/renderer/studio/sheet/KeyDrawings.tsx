import { type ReactElement, useEffect, useEffectEvent, useRef, useSyncExternalStore } from 'react';
import { drawPicture, streamStills } from '../../player/index.ts';
import { Doodle } from '../../ui/index.ts';
import type { Desk, ShownTakes } from '../desk/index.ts';
import './sheet.css';

const MOST_SHOWN = 120;
const HEIGHT = 96;

/** The light table: each key over the footage of the same instant, beside the doodle. */
export function KeyDrawings({ desk: { lot, shown, controls } }: { desk: Desk }): ReactElement | null {
  const { view } = controls;
  const onion = shown?.strip.exposures.after?.keys.length ? 'keys' : 'drawings';
  useEffect(() => {
    const { mode, role } = view.state;
    view.set({ mode: 'single', role: 'after', onion });
    return () => view.set({ mode, role, onion: undefined });
  }, [view, onion]);
  if (!shown?.strip.exposures.after) return null;
  return (
    <section className="key-board" aria-label="Keys">
      {lot.doodle && (
        <figure>
          <figcaption>The doodle</figcaption>
          <Doodle strokes={lot.doodle} />
        </figure>
      )}
      <Keys shown={shown} controls={controls} />
    </section>
  );
}

function Keys({
  shown: { strip },
  controls: { playback },
}: Pick<Desk, 'controls'> & { shown: ShownTakes }): ReactElement {
  const list = useRef<HTMLOListElement>(null);
  const { keys = [], changes = [], ownFrames = [], firstNumber = 0 } = strip.exposures.after ?? {};
  // A cycle comes round to the same drawings again.
  const firstPass = Map.groupBy(keys.length > 0 ? keys : changes, (frame) => ownFrames[frame]);
  const frames = [...firstPass.values()].flatMap((passes) => passes.slice(0, 1)).slice(0, MOST_SHOWN);
  const panels = strip.layout.panels.filter(({ role }) => role !== 'before');
  const current = useSyncExternalStore(playback.subscribe, () =>
    frames.findLast((frame) => frame <= playback.state.frame),
  );

  const pixels = HEIGHT * Math.max(2, devicePixelRatio);
  const heights = Object.fromEntries(panels.map(({ role }) => [role, pixels]));
  const draw = useEffectEvent((_what: string) => {
    const canvases = list.current?.querySelectorAll('canvas') ?? [];
    const needs = frames.flatMap((frame) => panels.map(({ role }) => ({ role, frame })));
    return streamStills(strip.streams, strip.layout, heights, needs, (picture, index) => {
      const context = canvases[index]?.getContext('2d');
      if (!context) return;
      const { width, height } = context.canvas;
      drawPicture(context, picture, { x: 0, y: 0, width, height });
    });
  });
  const what = JSON.stringify([strip.streams, strip.layout, frames]);
  useEffect(() => draw(what), [what]);

  return (
    <div className="key-list">
      {keys.length === 0 && (
        <p className="quiet">No key is marked, so these are its drawings. A take's sheet marks them.</p>
      )}
      <ol ref={list}>
        {frames.map((frame) => (
          <li key={frame}>
            <button
              type="button"
              className="figures"
              aria-current={frame === current}
              onClick={() => playback.seek(frame)}
            >
              Frame {firstNumber + (ownFrames[frame] ?? 0)}
              {panels.map(({ role, width, height }) => (
                <canvas
                  key={role}
                  width={Math.round((pixels * width) / height)}
                  height={pixels}
                  style={{ height: HEIGHT }}
                />
              ))}
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
