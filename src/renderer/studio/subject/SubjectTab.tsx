// Click the subject, see its outline, and have it followed through the footage. A take's character goes the same way.
import { useQuery } from '@tanstack/react-query';
import { Eraser, MousePointerClick, Undo2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { boxOf, type Drawing } from '../../../common/geometry.ts';
import type { LotPageView } from '../../../common/lot.ts';
import { framesPerSecond } from '../../../common/rate.ts';
import { clamp } from '../../../common/statistics.ts';
import type { Rect } from '../../../common/strip.ts';
import {
  describeTrouble,
  followingLabel,
  MOST_CLICKS,
  type SubjectPrompt,
  whoIn,
} from '../../../common/subject.ts';
import { counted } from '../../../common/words.ts';
import { Meter, Notice, Notices } from '../../ui/index.ts';
import { FootageDialog } from '../about/index.ts';
import {
  changed,
  follow,
  lotApi,
  navigate,
  queryOf,
  TaskState,
  useQueryParams,
  useTask,
  withQuery,
} from '../client/index.ts';
import type { Desk } from '../desk/index.ts';
import { TakeSelect } from '../forms/index.ts';
import { useRunningJob } from '../page/index.ts';
import { FootagePicture } from './FootagePicture.tsx';
import { FrameBar } from './FrameBar.tsx';
import { ModelOffer } from './ModelOffer.tsx';
import { type SubjectView, useGuess, useOutline, usePicture } from './queries.ts';
import './subject.css';

interface SubjectProps {
  lot: LotPageView;
  view: SubjectView;
  /** The number by which the rest of the studio knows a frame. */
  numberOf: (frame: number) => number;
  choice: ReactNode;
}

export function SubjectTab({ lot, desk }: { lot: LotPageView; desk: Desk }): ReactElement {
  const take = useQueryParams().get('character') ?? undefined;
  const [isAdding, setAdding] = useState(false);
  const hasPictures = take !== undefined || lot.has_footage;
  const { data, error } = useQuery({
    ...queryOf(lotApi.subject, { param: { lot: lot.key }, query: { take } }),
    enabled: hasPictures,
  });
  const choice = lot.takes.length > 0 && (
    <TakeSelect
      label="Look in"
      none="The footage"
      takes={lot.takes}
      value={take ?? ''}
      onChange={({ target }) => navigate(changed({ character: target.value || null }))}
    />
  );
  if (data)
    return <Subject key={take} lot={lot} view={data} numberOf={numbering(desk, data)} choice={choice} />;
  return (
    <div className="empty">
      {error && <Notice tone="caution">{error.message}</Notice>}
      {!error && hasPictures && <Meter label="Opening the pictures…" share={null} />}
      {!hasPictures && <p>Add footage first. Then click its subject here, to test takes against it.</p>}
      {!hasPictures && !lot.bag && (
        <button type="button" className="button primary" onClick={() => setAdding(true)}>
          Add footage
        </button>
      )}
      {(error || !hasPictures) && choice}
      {isAdding && <FootageDialog lot={lot} onClose={() => setAdding(false)} />}
    </div>
  );
}

/** As on the timeline and in the tests, the footage goes by the numbers of the take that plays with it. */
function numbering(
  { lot, shown }: Desk,
  { take, span, fps, first_number }: SubjectView,
): SubjectProps['numberOf'] {
  const drawn = shown?.strip.exposures.after;
  if (take !== undefined || !shown || !drawn) return (frame) => first_number + frame;
  const slide = lot.alignment.slides.find((each) => each.take === shown.choice.after)?.frames ?? 0;
  const pace = framesPerSecond(shown.strip.layout.fps) / framesPerSecond(fps);
  return (frame) => drawn.firstNumber - slide + Math.round((frame - span.start) * pace);
}

function Subject({ lot, view, numberOf, choice }: SubjectProps): ReactElement {
  const { span, followed, take } = view;
  const param = { lot: lot.key };
  const target = { ...param, take };
  const who = whoIn(take);
  const tested = useQueryParams().get('new');
  const [asked, setFrame] = useState(span.start);
  const wanted = clamp(asked, span.start, span.end - 1);
  const picture = usePicture(target, wanted);
  const { frame } = picture;
  /** Each state of the prompt, so that a step can be undone. */
  const [steps, setSteps] = useState<SubjectPrompt[]>([]);
  const [adds, setAdds] = useState(true);
  const [warnings, setWarnings] = useState<string[]>([]);
  const task = useTask();
  const job = useRunningJob(lot.key, followingLabel(take));
  const isFollowing = Boolean(task.progress ?? job);
  const canPoint = view.has_model && !lot.bag && !isFollowing;

  const draft = steps.at(-1)?.frame === frame ? steps.at(-1) : undefined;
  const preview = useOutline(target, frame, draft, canPoint);
  const guess = useGuess(lot.key, frame, canPoint && !take && !followed && !draft);
  const outlines = queryOf(lotApi.subject.outlines, { param, query: { take } });
  const kept = useQuery({
    ...outlines,
    queryKey: ['subject outlines', lot.key, followed?.sha256],
    enabled: followed !== null,
    staleTime: Infinity,
  });
  const stored = (kept.data?.[frame] ?? []) as Drawing;

  const change = (next: Omit<SubjectPrompt, 'frame'>): void =>
    setSteps([...(draft ? steps : []), { ...next, frame }]);
  const click = (x: number, y: number, isOther: boolean): void => {
    // A correction starts from the outline that is there.
    const { box, clicks } = draft ?? { box: boxAround(stored), clicks: [] };
    change({ box, clicks: [...clicks, { x, y, on: adds !== isOther }].slice(-MOST_CLICKS) });
  };
  const start = (correct: boolean): void =>
    task.start(followingLabel(take), async (work) => {
      const json = { prompt: draft as SubjectPrompt, correct, take };
      setWarnings((await follow(lotApi.subject.$post({ param, json }), work)).doubts);
      setSteps([]);
    });
  const forget = (take: string): void =>
    task.start('Forgetting the clicks', (work) =>
      follow(lotApi.subject.forget.$post({ param, json: { take } }), work),
    );
  const cannotFollow = !canPoint || !preview.outline?.length || preview.isBusy;
  const problem = picture.error ?? kept.error?.message;

  return (
    <div className="subject">
      <div className="subject-stage">
        <FootagePicture
          size={view}
          address={picture.address}
          outline={draft || task.progress ? (preview.outline ?? []) : stored}
          prompt={draft}
          guess={guess}
          isBusy={preview.isBusy}
          onClick={canPoint ? click : undefined}
          onBox={(box) => change({ box, clicks: [] })}
        />
        <FrameBar view={view} frame={wanted} numberOf={numberOf} onFrame={setFrame} />
      </div>
      <aside className="subject-side" aria-label={`The ${who}`}>
        {choice}
        <h2>
          {isFollowing
            ? `The ${who} is being followed`
            : followed
              ? `The ${who} is followed`
              : `Show Sweatbox the ${who}`}
        </h2>
        {problem && <Notice tone="bad">{problem}</Notice>}
        {!view.has_model && !lot.bag && <ModelOffer />}
        {lot.bag && <p className="quiet">An archive cannot be changed.</p>}
        {view.has_model && !lot.bag && (
          <>
            <p className="quiet">
              {isFollowing
                ? 'This takes a few seconds for each frame. It goes on if you leave this page.'
                : followed
                  ? 'Step through the frames. Where the outline is wrong, click what it lacks, remove what it should not hold, or drag a new box.'
                  : `Click ${take ? 'the character' : 'the person or animal that you draw'}, or drag a box round it, on any frame. Click again to add a part or remove one.`}
            </p>
            <div className="actions">
              <button type="button" className="button" aria-pressed={adds} onClick={() => setAdds(true)}>
                <MousePointerClick />
                Add
              </button>
              <button type="button" className="button" aria-pressed={!adds} onClick={() => setAdds(false)}>
                <Eraser />
                Remove
              </button>
              <button
                type="button"
                className="button plain"
                disabled={!draft || !canPoint}
                onClick={() => setSteps(steps.slice(0, -1))}
              >
                <Undo2 />
                Undo
              </button>
            </div>
            {guess && (
              <Notice
                tone="info"
                action={
                  <button type="button" className="button" onClick={() => change({ box: guess, clicks: [] })}>
                    Use it
                  </button>
                }
              >
                Something moves in the dashed box.
              </Notice>
            )}
            {guess === null && (
              <Notice tone="info">Nothing moves against the background on this frame.</Notice>
            )}
            {preview.error && <Notice tone="caution">{preview.error}</Notice>}
            <div className="actions">
              <button
                type="button"
                className="button primary"
                disabled={cannotFollow}
                onClick={() => start(followed !== null)}
              >
                {followed ? 'Correct from here' : `Follow the ${who}`}
              </button>
              {followed && (
                <button type="button" className="button" disabled={cannotFollow} onClick={() => start(false)}>
                  Start over from here
                </button>
              )}
              {followed && take && (
                <button
                  type="button"
                  className="button plain"
                  disabled={!canPoint}
                  onClick={() => forget(take)}
                >
                  Forget the clicks
                </button>
              )}
            </div>
            <TaskState task={task.progress ? task : (job ?? task)} />
          </>
        )}
        <Notices tone="caution" lines={warnings} />
        <Troubles view={view} numberOf={numberOf} onFrame={setFrame} />
        {followed && followed.troubles.length === 0 && (
          <p role="status">
            It was found on all {counted(followed.span.end - followed.span.start, 'frame')}, from{' '}
            {numberOf(followed.span.start)} to {numberOf(followed.span.end - 1)}, and none is in doubt.
          </p>
        )}
        {followed && !isFollowing && lot.takes.length > 0 && (
          <div className="actions">
            <Link href={withQuery(`/lots/${lot.key}/tests`, { new: take ?? tested })} className="button">
              See what was found in the take
            </Link>
          </div>
        )}
      </aside>
    </div>
  );
}

function Troubles({
  view,
  numberOf,
  onFrame,
}: Pick<SubjectProps, 'view' | 'numberOf'> & {
  onFrame: (frame: number) => void;
}): ReactElement | null {
  const { followed, span, take } = view;
  if (!followed) return null;
  const hasGrown = span.start < followed.span.start || span.end > followed.span.end;
  return (
    <>
      {hasGrown && (
        <Notice tone="caution">
          The trim now takes in frames that were not followed. Click the subject on one of them, and correct
          from there.
        </Notice>
      )}
      {followed.troubles.map((trouble) => (
        <Notice
          key={trouble.start}
          tone="caution"
          action={
            <button type="button" className="button" onClick={() => onFrame(trouble.start)}>
              Show
            </button>
          }
        >
          {describeTrouble(trouble, { ...followed, take }, numberOf)}
        </Notice>
      ))}
    </>
  );
}

function boxAround(outline: Drawing): Rect | undefined {
  const { left, top, right, bottom } = boxOf(outline.flat());
  return right - left >= 2 && bottom - top >= 2
    ? { x: left, y: top, width: right - left, height: bottom - top }
    : undefined;
}
