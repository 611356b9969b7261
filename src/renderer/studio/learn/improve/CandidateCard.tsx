import { Check, CircleCheck, CircleX } from 'lucide-react';
import { type ReactElement, useId } from 'react';
import type { CandidateStatus } from '../../../../common/formats/candidate.ts';
import { describeDrift, describeMetrics, KIND_WORDS, STAGE_WORDS } from '../../../../common/learn/improve.ts';
import { Notice } from '../../../ui/Notice.tsx';
import { Diff, Evidence, ReplayView } from './Grounds.tsx';
import { Moves, type MovesProps } from './Moves.tsx';

const PATH: CandidateStatus[] = ['proposed', 'evaluating', 'review-required', 'promoted'];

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
        <Evidence view={view} keys={survey.lot_keys} />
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
