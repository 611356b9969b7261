import { PenLine } from 'lucide-react';
import { memo, type ReactElement, useSyncExternalStore } from 'react';
import {
  type CutShot,
  filmFrameOf,
  insetOf,
  lengthOfCut,
  ownFrameAt,
  shotIndexAt,
} from '../../../common/film.ts';
import type { ShownNote } from '../../../common/notes.ts';
import { framesPerSecond, type Rate } from '../../../common/rate.ts';
import {
  holdFrame,
  Player,
  type Range,
  type Shortcut,
  Tool,
  useField,
  useFrameOnScreen,
} from '../../player/index.ts';
import { Notice, Options } from '../../ui/index.ts';
import { useUndoKey } from '../desk/index.ts';
import { type Notebook, NoteInk, noteShortcuts, typingShortcut } from '../notes/index.ts';
import { type NoteDesk, seekOwn, useShotFrame } from './ShotNotes.tsx';
import { type Looped, type Projection, takeShown } from './useProjection.ts';

interface CutScreenProps {
  projection: Projection;
  noteDesk: NoteDesk;
  title: string;
  shortcuts: Shortcut[];
}

const SPANS: [Looped, string][] = [
  ['film', 'Play every shot'],
  ['shot', 'Loop this shot'],
  ['neighbours', 'Loop it with its neighbours'],
];
/** Of the timeline's width, the least that has room for a name. */
const NAMED_SHARE = 0.03;

export function CutScreen({ projection, noteDesk, title, shortcuts }: CutScreenProps): ReactElement {
  const { controls, feed, programme, shot } = projection;
  const layout = useField(feed, 'layout');
  const take = takeShown(shot);
  const published = useField(noteDesk, 'notes');
  const notes = take !== undefined && published?.lot.key === shot.lot?.key ? published : null;
  const failure = useSyncExternalStore(controls.playback.subscribe, () => feed.failureOf(shot));
  useUndoKey(notes?.undo ?? null);
  const canWrite = notes !== null && !notes.lot.bag;
  const toggleDrawing = (): void => {
    holdFrame(controls);
    notes?.setPen(notes.pen ? null : 'red');
  };
  const writing: Shortcut[] = [{ does: 'Draw over the frame', keys: { D: toggleDrawing } }, typingShortcut()];
  const share = (frames: number): string => `${(100 * frames) / layout.frames}%`;
  const ownFrame = (): number => ownFrameAt(shot, programme.fps, controls.playback.state.frame);
  const reading =
    notes && take !== undefined
      ? noteShortcuts(notes, { take, frame: ownFrame, seek: (own) => seekOwn(projection, own) })
      : [];
  return (
    <section className="screen" aria-label="Screen">
      <Player
        variant="studio"
        controls={controls}
        src={feed}
        strip={layout}
        labels={{ cut: labelOf(shot) }}
        saveAs={title}
        ticks={notes && take !== undefined ? ticksOf(notes.on(take), shot, programme.fps) : []}
        track={{
          caption: <Whereabouts projection={projection} />,
          picture: (
            <div className="cut-blocks" aria-hidden>
              <Blocks shots={programme.shots} />
              <span style={{ left: share(shot.start), width: share(shot.frames) }} />
            </div>
          ),
        }}
        shortcuts={[...shotShortcuts(projection), ...shortcuts, ...(canWrite ? writing : []), ...reading]}
        layer={() => notes && take !== undefined && <Ink projection={projection} notes={notes} take={take} />}
        actions={
          <Tool
            label="Draw over"
            icon={PenLine}
            shortcut="D"
            pressed={Boolean(notes?.pen)}
            onClick={() => canWrite && toggleDrawing()}
          />
        }
      />
      {failure && <Notice tone="bad">{failure}</Notice>}
    </section>
  );
}

function shotShortcuts({ programme, controls, shot, swaps, swap, goTo }: Projection): Shortcut[] {
  // The playhead may be ahead of the screen, while a key is held down.
  const step = (by: number) => (): void =>
    goTo(shotIndexAt(programme.shots, controls.playback.state.frame) + by);
  const tryOlder = (): void => {
    const at = shot.takes.findIndex(({ name }) => name === (swaps.get(shot.id) ?? takeShown(shot)));
    const older = shot.takes.at(Math.max(0, at) - 1);
    if (older) swap(shot, older.name);
  };
  return [
    { does: ['Previous shot', 'Next shot'], keys: { '↑': step(-1), '↓': step(1) }, repeats: true },
    { does: "Swap in another of the shot's takes", keys: { S: tryOlder } },
  ];
}

function ticksOf(notes: ShownNote[], shot: CutShot, fps: Rate): Range[] {
  return notes.flatMap(({ state, span }) => {
    const first = state === 'open' && span ? filmFrameOf(shot, fps, span.first) : null;
    if (first === null || !span) return [];
    return {
      first,
      last: Math.max(first, filmFrameOf(shot, fps, span.last) ?? shot.start + shot.frames - 1),
    };
  });
}

function labelOf({ name, shown }: CutShot): string {
  if (shown.kind === 'gap') return 'Gap';
  return `${name}: ${shown.kind === 'take' ? shown.take : shown.kind}`;
}

/** Lines belong to the take's own picture, which may not fill the film's frame. */
function Ink({
  projection,
  notes,
  take,
}: {
  projection: Projection;
  notes: Notebook;
  take: string;
}): ReactElement {
  const { shot, programme, controls } = projection;
  const { x, y } = insetOf(shot.shown.clip ?? programme, programme);
  const frame = useShotFrame(projection);
  return (
    <div className="cut-ink" style={{ inset: `${100 * y}% ${100 * x}%` }}>
      <NoteInk notes={notes} take={take} frame={frame} controls={controls} />
    </div>
  );
}

function Whereabouts({ projection }: { projection: Projection }): ReactElement {
  const { shot, index, programme, controls, span, setSpan } = projection;
  const { shots, fps } = programme;
  const frame = useFrameOnScreen(controls.playback);
  const own = useShotFrame(projection);
  return (
    <div className="cut-whereabouts figures">
      <output aria-label="Frame of the shot" aria-live="off">
        <bdi>{shot.name || 'Gap'}</bdi> <strong>{own + (shot.shown.clip?.first_number ?? 1)}</strong>
      </output>
      <span className="quiet">
        Shot {index + 1} of {shots.length} · {runningTime(frame, fps)} of{' '}
        {runningTime(lengthOfCut(shots), fps)}
      </span>
      <select
        aria-label="What plays"
        value={span}
        onChange={({ target }) => {
          setSpan(target.value as Looped);
          // Space would open the list again instead of playing.
          if (target.matches(':hover')) target.blur();
        }}
      >
        <Options choices={SPANS} />
      </select>
    </div>
  );
}

/** Minutes, seconds and tenths. */
function runningTime(frames: number, fps: Rate): string {
  const tenths = Math.floor((10 * frames) / framesPerSecond(fps));
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

const Blocks = memo(function Blocks({ shots }: { shots: CutShot[] }): ReactElement[] {
  const total = lengthOfCut(shots);
  return shots.map((shot) => {
    const { id, name, frames, shown, takes } = shot;
    const state = takes.find((take) => take.name === takeShown(shot))?.standing.state ?? shown.kind;
    return (
      <div key={id} style={{ width: `${(100 * frames) / total}%` }} data-state={state} title={name}>
        {frames / total >= NAMED_SHARE && <bdi>{name}</bdi>}
      </div>
    );
  });
});
