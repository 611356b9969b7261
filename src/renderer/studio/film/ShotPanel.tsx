// The shot that is on the film's screen: its takes, how the one that is showing stands, and its place in the film.
import { ArrowDown, ArrowUp, Scissors, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { type CutShot, numbersShown, type ShotTake, secondsReached } from '../../../common/film.ts';
import { formatRate, framesPerSecond, type Rate } from '../../../common/rate.ts';
import { counted } from '../../../common/words.ts';
import { holdFrame } from '../../player/index.ts';
import { IconButton } from '../../ui/index.ts';
import { Decide, StateBadge } from '../approvals/index.ts';
import { withQuery } from '../client/index.ts';
import { type Editing, TrimDialog } from './editing.tsx';
import type { OpenFilm } from './queries.ts';
import { type Projection, takeShown } from './useProjection.ts';

interface ShotPanelProps {
  projection: Projection;
  film: OpenFilm;
  /** Null where the film cannot be rearranged. */
  editing: Editing | null;
  onDecided: () => void;
}

const MOST_TAKES = 5;

export function ShotPanel({ projection, film, editing, onDecided }: ShotPanelProps): ReactElement {
  const { shot, programme, controls } = projection;
  const { name, lot } = shot;
  const take = shot.takes.find((each) => each.name === takeShown(shot));
  const asked = take && changesAskedBefore(shot, take);
  const [trimming, setTrimming] = useState<CutShot | null>(null);
  return (
    <section className="shot-panel">
      <header>
        <h2 dir="auto">
          {lot ? (
            <Link href={withQuery(`/lots/${lot.key}`, { new: take?.name })} title="Open the lot">
              {name}
            </Link>
          ) : (
            name || 'Gap'
          )}
        </h2>
        {editing && (
          <div className="actions">
            <IconButton label="Move earlier (Alt+↑)" onClick={() => editing.shift(programme.shots, shot, -1)}>
              <ArrowUp />
            </IconButton>
            <IconButton label="Move later (Alt+↓)" onClick={() => editing.shift(programme.shots, shot, 1)}>
              <ArrowDown />
            </IconButton>
            <IconButton label="Trim" onClick={() => setTrimming(shot)}>
              <Scissors />
            </IconButton>
            {/* The second click of two would land on the next shot. */}
            <IconButton
              label="Leave out of the film"
              onClick={({ detail }) => detail < 2 && editing.leaveOut(shot)}
            >
              <X />
            </IconButton>
          </div>
        )}
      </header>
      {lot && lot.title !== name && <p dir="auto">{lot.title}</p>}
      <p className="quiet figures">{describeLength(shot, programme.fps)}</p>
      {shot.takes.length > 0 && <Takes projection={projection} />}
      {lot && <StateBadge standing={take?.standing ?? lot.cut} />}
      {take?.standing.remark && <p dir="auto">{take.standing.remark}</p>}
      {asked && (
        <p dir="auto">
          <span className="quiet">
            <bdi>{asked.standing.by}</bdi> asked for changes to <bdi>{asked.name}</bdi>:
          </span>{' '}
          {asked.standing.remark}
        </p>
      )}
      {!take && shot.shown.kind !== 'gap' && <p className="quiet">{whyNoTake(shot)}</p>}
      {lot && take && !film.bag && (
        // Each take has buttons of its own, and the film waits, so that no click or dialog lands on another.
        <div
          key={`${shot.id} ${take.name}`}
          onClickCapture={() => projection.span !== 'shot' && holdFrame(controls)}
        >
          <Decide
            people={film}
            lotKey={lot.key}
            take={take.name}
            standing={take.standing}
            onDecided={(decision) => decision !== 'withdrawn' && onDecided()}
          />
        </div>
      )}
      {trimming && editing && (
        <TrimDialog shot={trimming} fps={programme.fps} editing={editing} onClose={() => setTrimming(null)} />
      )}
    </section>
  );
}

/** The newest few, with the one in the cut and the one that is showing however old they are. */
function Takes({ projection: { shot, swaps, swap } }: { projection: Projection }): ReactElement {
  const chosen = swaps.get(shot.id) ?? takeShown(shot);
  const inCut = shot.lot?.cut.take;
  const offered = shot.takes.filter(
    ({ name }, index) => index >= shot.takes.length - MOST_TAKES || name === chosen || name === inCut,
  );
  return (
    <fieldset className="actions shot-takes" aria-label="Take to show">
      {offered.map(({ name }) => (
        <button
          key={name}
          type="button"
          className="button"
          aria-pressed={name === chosen}
          title="Show this take (S)"
          onClick={() => swap(shot, name)}
        >
          <bdi>{name}</bdi>
          {name === inCut && shot.takes.length > 1 && <span className="tag">In the cut</span>}
        </button>
      ))}
    </fieldset>
  );
}

/** An unanswered take is judged against the last word on those before it. */
function changesAskedBefore({ takes }: CutShot, take: ShotTake): ShotTake | null {
  const answered = takes
    .slice(0, takes.indexOf(take) + 1)
    .findLast(({ standing }) => standing.state !== 'in_progress');
  return answered !== take && answered?.standing.state === 'changes_asked' && answered.standing.remark
    ? answered
    : null;
}

function describeLength(shot: CutShot, fps: Rate): string {
  const { clip } = shot.shown;
  if (!clip) return `${counted(shot.frames, 'frame')}.`;
  const [first, last] = numbersShown(shot, fps);
  const own = framesPerSecond(clip.fps);
  const lacking = Math.round(secondsReached(shot, fps) * own - (clip.end - clip.start));
  const sentences = [
    `${shot.trim ? 'Trimmed to frames' : 'Frames'} ${first} to ${last}${clip.fps === fps ? '' : `, at ${formatRate(clip.fps)} fps`}.`,
    shot.trim &&
      lacking > 0 &&
      `It is ${counted(lacking, 'frame')} short, so ${clip.cycle ? 'it repeats' : 'the last one holds'}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function whyNoTake({ lot, name, shown }: CutShot): string {
  if (!lot) return `Make a lot named "${name}" in this folder, and it will take this place.`;
  const standIn = shown.kind === 'footage' ? 'Its footage' : 'A slate';
  return lot.cut.state === 'in_round'
    ? `${standIn} stands in until the critics are done, so that nobody can tell its takes apart.`
    : `${standIn} stands in. Add a take in the lot, and you can make notes on it here.`;
}
