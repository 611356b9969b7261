// Click the subject, see its outline, and have it followed through the footage.
import { useQuery } from '@tanstack/react-query';
import { Eraser, MousePointerClick, Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { boxOf, type Drawing } from '../../../common/geometry.ts';
import type { LotPageView } from '../../../common/lot.ts';
import { clamp } from '../../../common/statistics.ts';
import type { Rect } from '../../../common/strip.ts';
import { describeTrouble, FOLLOWING, MOST_CLICKS, type SubjectPrompt } from '../../../common/subject.ts';
import { counted } from '../../../common/words.ts';
import { Meter, Notice, Notices } from '../../ui/index.ts';
import { follow, lotApi, queryOf, TaskState, useTask } from '../client/index.ts';
import { useRunningJob } from '../page/index.ts';
import { FootagePicture } from './FootagePicture.tsx';
import { FrameBar } from './FrameBar.tsx';
import { ModelOffer } from './ModelOffer.tsx';
import { type SubjectView, useGuess, useOutline, usePicture } from './queries.ts';
import './subject.css';

export function SubjectTab({ lot }: { lot: LotPageView }): ReactElement {
  const { data, error } = useQuery({
    ...queryOf(lotApi.subject, { param: { lot: lot.key } }),
    enabled: lot.has_footage,
  });
  if (data) return <Subject lot={lot} view={data} />;
  return (
    <div className="empty">
      {error && <Notice tone="bad">{error.message}</Notice>}
      {!error && lot.has_footage && <Meter label="Opening the footage…" share={null} />}
      {!lot.has_footage && <p>Add footage first. Then click its subject here, to test takes against it.</p>}
    </div>
  );
}

function Subject({ lot, view }: { lot: LotPageView; view: SubjectView }): ReactElement {
  const { span, followed, first_number: first } = view;
  const param = { lot: lot.key };
  const [asked, setFrame] = useState(span.start);
  const wanted = clamp(asked, span.start, span.end - 1);
  const picture = usePicture(lot.key, wanted);
  const { frame } = picture;
  /** Each state of the prompt, so that a step can be undone. */
  const [steps, setSteps] = useState<SubjectPrompt[]>([]);
  const [adds, setAdds] = useState(true);
  const [warnings, setWarnings] = useState<string[]>([]);
  const task = useTask();
  const job = useRunningJob(lot.key, FOLLOWING);
  const isFollowing = Boolean(task.progress ?? job);
  const canPoint = view.has_model && !lot.bag && !isFollowing;

  const draft = steps.at(-1)?.frame === frame ? steps.at(-1) : undefined;
  const preview = useOutline(lot.key, frame, draft, canPoint);
  const guess = useGuess(lot.key, frame, canPoint && !followed && !draft);
  const outlines = queryOf(lotApi.subject.outlines, { param });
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
    task.start(FOLLOWING, async (work) => {
      const json = { prompt: draft as SubjectPrompt, correct };
      setWarnings((await follow(lotApi.subject.$post({ param, json }), work)).doubts);
      setSteps([]);
    });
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
        <FrameBar view={view} frame={wanted} onFrame={setFrame} />
      </div>
      <aside className="subject-side" aria-label="The subject">
        <h2>
          {isFollowing
            ? 'The subject is being followed'
            : followed
              ? 'The subject is followed'
              : 'Show Sweatbox the subject'}
        </h2>
        {problem && <Notice tone="bad">{problem}</Notice>}
        {!view.has_model && !lot.bag && <ModelOffer />}
        {lot.bag && <p className="quiet">An archive cannot be changed.</p>}
        {view.has_model && !lot.bag && (
          <>
            <p className="quiet">
              {followed
                ? 'Step through the frames. Where the outline is wrong, click what it lacks, remove what it should not hold, or drag a new box.'
                : 'Click the person or animal that you draw, or drag a box round it, on any frame. Click again to add a part or remove one.'}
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
                {followed ? 'Correct from here' : 'Follow the subject'}
              </button>
              {followed && (
                <button type="button" className="button" disabled={cannotFollow} onClick={() => start(false)}>
                  Start over from here
                </button>
              )}
            </div>
            <TaskState task={task.progress ? task : (job ?? task)} />
          </>
        )}
        <Notices tone="caution" lines={warnings} />
        <Troubles view={view} onFrame={setFrame} />
        {followed && followed.troubles.length === 0 && (
          <p role="status">
            It was found on all {counted(followed.span.end - followed.span.start, 'frame')}, from{' '}
            {first + followed.span.start} to {first + followed.span.end - 1}, and none is in doubt.
          </p>
        )}
      </aside>
    </div>
  );
}

function Troubles({
  view,
  onFrame,
}: {
  view: SubjectView;
  onFrame: (frame: number) => void;
}): ReactElement | null {
  const { followed, span, first_number } = view;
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
          {describeTrouble(trouble, followed, first_number)}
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
