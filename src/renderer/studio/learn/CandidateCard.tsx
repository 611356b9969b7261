import { Check, CircleCheck, CircleX } from 'lucide-react';
import { type ReactElement, useId, useState } from 'react';
import type { CandidateStatus } from '../../../common/formats/candidate.ts';
import type { Move } from '../../../common/formats/improvement.ts';
import {
  describeDrift,
  describeMetrics,
  type ImprovementView,
  KIND_WORDS,
  STAGE_WORDS,
  type Survey,
} from '../../../common/learn/index.ts';
import type { Work } from '../../../common/work.ts';
import { InputField, Notice } from '../../ui/index.ts';
import { api, follow } from '../client/index.ts';
import { TaskDialog, type Typed } from '../forms/index.ts';
import { CandidateEvidence, Diff, ReplayView } from './Grounds.tsx';

const PATH: CandidateStatus[] = ['proposed', 'evaluating', 'review-required', 'promoted'];

interface MovesProps {
  view: ImprovementView;
  survey: Survey;
  user: string;
  onMoved: (survey: Survey, by: string) => void;
}

const ACTIONS: Record<Move['to'], [label: string, effect: string]> = {
  evaluating: [
    'Replay history',
    "Past entries go through the ledger's rules as if this had been policy. No ledger changes.",
  ],
  'review-required': ['Submit for review', 'You have read the replay, and ask for a decision.'],
  promoted: ['Promote', "This changes the folder's rules now, for every round from here on."],
  rejected: ['Reject', 'The policy stays as it is. The candidate can be evaluated again later.'],
};

export function CandidateCard(props: MovesProps): ReactElement {
  const { view, survey } = props;
  const { candidate, replay } = view;
  const drift = describeDrift(view);
  const isUnderReview = candidate.status === 'evaluating' || candidate.status === 'review-required';
  const heading = useId();
  return (
    <article className="candidate" aria-labelledby={heading}>
      <header>
        <span className="tag" title={candidate.id}>
          {KIND_WORDS[candidate.kind]}
        </span>
        <Stage status={candidate.status} />
      </header>
      <h2 id={heading}>{view.title}</h2>
      <p>{candidate.summary}</p>
      {view.cautions.map((caution) => (
        <p key={caution} className="quiet">
          {caution}
        </p>
      ))}
      <dl className="metrics figures">
        {describeMetrics(view).map(([label, value]) => (
          <div key={label}>
            <dt className="quiet">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <details className="more">
        <summary>Evidence</summary>
        <CandidateEvidence view={view} keys={survey.lot_keys} />
      </details>
      <details className="more" open={isUnderReview}>
        <summary>The change</summary>
        <p>
          {candidate.declaredOutcome} <span className="quiet">{candidate.measure}</span>
        </p>
        <Diff diff={view.diff} />
      </details>
      {replay && (
        <details className="more" open={isUnderReview}>
          <summary>Replay of history</summary>
          <ReplayView replay={replay} keys={survey.lot_keys} />
        </details>
      )}
      {drift && <Notice tone="info">{drift}</Notice>}
      <Moves {...props} />
    </article>
  );
}

function Stage({ status }: { status: CandidateStatus }): ReactElement {
  if (status === 'promoted' || status === 'rejected') {
    return (
      <span className={`status ${status === 'promoted' ? 'good' : 'quiet'}`}>
        {status === 'promoted' ? <CircleCheck /> : <CircleX />}
        {STAGE_WORDS[status]}
      </span>
    );
  }
  return (
    <ol className="stages" aria-label="Stage">
      {PATH.map((stage, index) => (
        <li key={stage} className="status" aria-current={stage === status ? 'step' : undefined}>
          {index < PATH.indexOf(status) && <Check />}
          {STAGE_WORDS[stage]}
        </li>
      ))}
    </ol>
  );
}

/** Who has moved a candidate, and the moves that are open now. */
function Moves({ view: { candidate, moves, next, title }, survey, user, onMoved }: MovesProps): ReactElement {
  const [asked, setAsked] = useState<Move['to'] | null>(null);
  const move = async (to: Move['to'], typed: Typed, work: Work): Promise<void> => {
    const by = typed('by') ?? '';
    const note = typed('note');
    onMoved(await follow(api.improve.move.$post({ json: { id: candidate.id, to, by, note } }), work), by);
  };
  return (
    <>
      {moves.length > 0 && (
        <ul className="plain-list quiet">
          {moves.map(({ to, by, at, note }) => (
            <li key={at + to}>
              {STAGE_WORDS[to]} · <bdi>{by}</bdi> · {new Date(at).toLocaleString()}
              {note && (
                <>
                  {' '}
                  · <bdi>{note}</bdi>
                </>
              )}
            </li>
          ))}
        </ul>
      )}
      {survey.is_saved && next.length > 0 && (
        <div className="actions">
          {next.map((to, index) => (
            // The first keeps its key as it changes, so that focus comes back to it from the dialog.
            <button
              key={index === 0 ? 'first' : to}
              type="button"
              className={index === 0 ? 'button' : 'button plain'}
              onClick={() => setAsked(to)}
            >
              {ACTIONS[to][0]}
            </button>
          ))}
        </div>
      )}
      {asked && (
        <TaskDialog
          title={title}
          submitLabel={ACTIONS[asked][0]}
          onSubmit={(typed, work) => move(asked, typed, work)}
          onClose={() => setAsked(null)}
        >
          <p>{ACTIONS[asked][1]}</p>
          <InputField label="Your name" name="by" defaultValue={user} maxLength={200} required />
          <InputField label="Note" hint="Optional" name="note" maxLength={4000} />
        </TaskDialog>
      )}
    </>
  );
}
