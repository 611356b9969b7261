import { ChevronLeft, ChevronRight, Crop, Eye, EyeOff } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { LotPageView, LotView, TakeView } from '../../../common/lot.ts';
import { type ColourMatrix, MATRICES } from '../../../common/media-formats.ts';
import { formatRate } from '../../../common/rate.ts';
import { REPAIRS } from '../../../common/repairs.ts';
import type { Pair } from '../../../common/strip.ts';
import { counted } from '../../../common/words.ts';
import { Tool } from '../../player/index.ts';
import { Decide, StateBadge } from '../approvals/index.ts';
import { follow, lotApi, TaskState, useTask } from '../client/index.ts';
import { type Desk, withRole } from '../desk/index.ts';
import { TakeMending } from '../mistakes/index.ts';
import { LoadedPicture, Poster, Status } from '../page/index.ts';
import { TestCount } from '../tests/index.ts';
import { AlignDialog } from './AlignDialog.tsx';

const ROLES = [
  ['before', 'Old'],
  ['after', 'New'],
] as const;

/** Making a poster decodes half of a movie, which would hold up the first picture of a take just added. */
const POSTER_DELAY_MS = 3000;

function TakePoster({ lotKey, take }: { lotKey: string; take: TakeView }): ReactElement {
  const version = take.stored?.added_at;
  const [isDue, setDue] = useState(!version || Date.now() - Date.parse(version) > POSTER_DELAY_MS);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), POSTER_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  return isDue ? <Poster lotKey={lotKey} take={take.name} version={version} /> : <LoadedPicture src={null} />;
}

export function Takes({ desk: { lot, pair, choose, shown } }: { desk: Desk }): ReactElement {
  const [isFraming, setFraming] = useState(false);
  // Beside a draft or new holds, the chosen take is in the old one's place.
  const onScreen: Pair = shown?.choice.draft || shown?.choice.timing ? { before: shown.choice.before } : pair;
  const untagged = ROLES.flatMap(([role]) =>
    shown?.strip.clips[role]?.isMatrixAssumed ? shown.choice[role] : [],
  );
  return (
    <section>
      <h2 className="eyebrow">Takes</h2>
      {lot.takes.length === 0 && (
        <p className="quiet">
          {lot.bag ? 'None.' : 'None yet. Drop a movie or a folder of frames on this page.'}
        </p>
      )}
      <ul className="plain-list">
        {lot.takes.toReversed().map((take) => (
          <li key={take.name} className="take">
            <TakePoster lotKey={lot.key} take={take} />
            <div className="take-name">
              <h3 dir="auto">{take.name}</h3>
              {take.label && <p dir="auto">{take.label}</p>}
              {take.name === lot.cut.take && <span className="tag">In the cut</span>}
            </div>
            <div className="take-roles">
              {ROLES.map(([role, word]) => (
                <button
                  key={role}
                  type="button"
                  className="button"
                  aria-label={`Show ${take.name} as the ${word.toLowerCase()} take`}
                  aria-pressed={onScreen[role] === take.name}
                  onClick={() => choose(withRole(pair, role, take.name))}
                >
                  {word}
                </button>
              ))}
            </div>
            <Judgements lot={lot} take={take}>
              {!lot.bag && <TakeMending lotKey={lot.key} take={take} onRemoved={() => choose(null)} />}
            </Judgements>
            <Facts take={take} />
            <TestCount lotKey={lot.key} take={take} />
            {!lot.bag &&
              (lot.has_footage || pair.before) &&
              [pair.before, pair.after].includes(take.name) && <Slide lot={lot} take={take.name} />}
            {!lot.bag && untagged.includes(take.name) && <MatrixSwitch lot={lot} take={take} />}
          </li>
        ))}
      </ul>
      {lot.footage && !lot.bag && (
        <button type="button" className="button plain side-action" onClick={() => setFraming(true)}>
          <Crop />
          Trim the footage
        </button>
      )}
      {isFraming && lot.footage && (
        <AlignDialog lot={lot} footage={lot.footage} onClose={() => setFraming(false)} />
      )}
    </section>
  );
}

/** A person's word and a panel's decision, side by side where a take has both. */
function Judgements({
  lot,
  take: { name, status, standing },
  children,
}: {
  lot: LotPageView;
  take: TakeView;
  children: ReactNode;
}): ReactElement {
  const isVoteOnly = lot.ledger.findLast(({ take }) => take === name)?.is_vote_only;
  return (
    <div className="take-judgements">
      <div className="take-states">
        <StateBadge standing={standing} />
        {status && standing.state !== 'accepted' && !isVoteOnly && <Status status={status} />}
        {children}
      </div>
      {standing.remark && <q dir="auto">{standing.remark}</q>}
      {!lot.bag && <Decide people={lot} lotKey={lot.key} take={name} standing={standing} />}
    </div>
  );
}

function Facts({ take: { stored, parent } }: { take: TakeView }): ReactElement {
  if (!stored)
    return <p className="take-about quiet">One of the lot's own revisions. A round copies it in.</p>;
  const { frames, fps, cycle, author, action, note, origin } = stored;
  return (
    <div className="take-about quiet">
      <p className="figures">
        {counted(frames, 'frame')} at {formatRate(fps)} fps{cycle && ', a cycle'} ·{' '}
        <bdi>{origin ? `copied from ${origin.file}` : author}</bdi>
      </p>
      <p>
        {parent !== null && !origin && (
          <>
            {action ? `${REPAIRS[action]}, from` : 'Made from'} <bdi>{parent}</bdi>.{' '}
          </>
        )}
        <bdi>{note}</bdi>
      </p>
    </div>
  );
}

function Slide({ lot, take }: { lot: LotView; take: string }): ReactElement {
  const task = useTask();
  const [asked, setAsked] = useState<number | null>(null);
  const stored = lot.alignment.slides.find((slide) => slide.take === take)?.frames ?? 0;
  const frames = task.progress && asked !== null ? asked : stored;
  const slide = (by: number): void => {
    setAsked(frames + by);
    const slides = [{ take, frames: frames + by }];
    task.start('Sliding', () =>
      follow(lotApi.alignment.$post({ param: { lot: lot.key }, json: { slides } })),
    );
  };
  return (
    <div className="take-slide quiet figures">
      <Tool label={`Slide ${take} earlier`} icon={ChevronLeft} onClick={() => slide(-1)} />
      <Tool label={`Slide ${take} later`} icon={ChevronRight} onClick={() => slide(1)} />
      {frames === 0
        ? 'Slide it against the rest'
        : `Starts ${counted(Math.abs(frames), 'frame')} ${frames > 0 ? 'later' : 'earlier'}`}
      {task.error && <TaskState task={task} />}
    </div>
  );
}

function MatrixSwitch({
  lot,
  take: { name, matrix = 'bt601' },
}: {
  lot: LotView;
  take: TakeView;
}): ReactElement {
  const task = useTask();
  const choose = (chosen: ColourMatrix): void =>
    task.start('Switching', () =>
      follow(lotApi.matrix.$post({ param: { lot: lot.key }, json: { take: name, matrix: chosen } })),
    );
  return (
    <div className="take-matrix quiet">
      No colour tags. Read as
      {(Object.keys(MATRICES) as ColourMatrix[]).map((each) => (
        <button
          key={each}
          type="button"
          className="button"
          aria-label={`Read ${name} as ${MATRICES[each]}`}
          aria-pressed={each === matrix}
          onClick={() => choose(each)}
        >
          {MATRICES[each]}
        </button>
      ))}
      {task.error && <TaskState task={task} />}
    </div>
  );
}

/** A vector take's planes, from near to far. */
export function Planes({
  desk: { shown, hiddenPlanes, setHiddenPlanes },
}: {
  desk: Desk;
}): ReactElement | null {
  const planes = shown?.strip.planes ?? [];
  if (planes.length === 0) return null;
  return (
    <section>
      <h2 className="eyebrow">Planes</h2>
      <ul className="plain-list planes">
        {planes.map(({ id, label }) => {
          const others = planes.map((plane) => plane.id).filter((other) => other !== id);
          const isHidden = hiddenPlanes.includes(id);
          const isAlone =
            !isHidden && others.length > 0 && others.every((other) => hiddenPlanes.includes(other));
          return (
            <li key={id} className={isHidden ? 'quiet' : undefined}>
              <Tool
                label={`${isHidden ? 'Show' : 'Hide'} ${label}`}
                icon={isHidden ? EyeOff : Eye}
                onClick={() =>
                  setHiddenPlanes(
                    isHidden ? hiddenPlanes.filter((each) => each !== id) : [...hiddenPlanes, id],
                  )
                }
              />
              <bdi>{label}</bdi>
              <button
                type="button"
                className="button plain"
                aria-label={`Solo ${label}`}
                aria-pressed={isAlone}
                onClick={() => setHiddenPlanes(isAlone ? [] : others)}
              >
                Solo
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
