// Decisions, answers, remarks and advice, as every page shows them.
import {
  Check,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleX,
  type LucideIcon,
  TriangleAlert,
  X,
} from 'lucide-react';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import type { DecisionStatus } from '../../../common/decision.ts';
import type { Advice } from '../../../common/formats/policy.ts';
import type { Answer } from '../../../common/formats/verdict.ts';
import { describeExample } from '../../../common/learn/index.ts';
import { describeReply, type Reply, STATUS_WORDS } from '../../../common/review/index.ts';
import { Notice } from '../../ui/index.ts';

const LOOKS: Record<DecisionStatus, [LucideIcon, string]> = {
  accepted: [CircleCheck, 'good'],
  milestone_needs_review: [TriangleAlert, 'caution'],
  rejected: [CircleX, 'bad'],
};

const LABELS = { gap: 'The gap', repair: 'Smallest repair', protect: 'Must not be lost' };

type RemarksProps = Partial<Record<keyof typeof LABELS, string | null>> & { replies?: Reply[] };

/** A decision as a shape, a word and a colour. */
export function Status({ status }: { status: DecisionStatus | null }): ReactElement {
  const [Icon, tone] = status ? LOOKS[status] : [CircleDashed, 'quiet'];
  return (
    <span className={`status ${tone}`}>
      <Icon />
      {status ? STATUS_WORDS[status] : 'Not judged'}
    </span>
  );
}

const ANSWERS = {
  yes: [Check, 'Yes', 'good'],
  no: [X, 'No', 'bad'],
  unsure: [CircleHelp, 'Unsure', 'quiet'],
} as const;

/** A critic's answer, or a test's result under the word for it. */
export function AnswerStatus({ answer, children }: { answer: Answer; children?: ReactNode }): ReactElement {
  const [Icon, word, tone] = ANSWERS[answer];
  return (
    <span className={`status ${tone}`}>
      <Icon />
      {children ?? word}
    </span>
  );
}

/** What the studio's policy advises about a fault. */
export function AdviceNotes({ advice = [] }: { advice?: Advice[] }): ReactElement[] {
  return advice.map(({ fault, text, examples = [] }) => (
    <Notice key={fault + text} tone="info">
      <p dir="auto">{text}</p>
      {examples.map(describeExample).map((example) => (
        <p key={example} className="quiet" dir="auto">
          {example}
        </p>
      ))}
    </Notice>
  ));
}

/** A critic's own words. */
export function Remarks({ replies = [], ...remarks }: RemarksProps): ReactElement {
  return (
    <dl className="remarks">
      {replies.map((reply) => (
        <Fragment key={reply.id}>
          <dt dir="auto">{reply.question}</dt>
          <dd dir="auto">{describeReply(reply)}</dd>
        </Fragment>
      ))}
      {(Object.keys(LABELS) as (keyof typeof LABELS)[])
        .filter((id) => remarks[id])
        .map((id) => (
          <Fragment key={id}>
            <dt>{LABELS[id]}</dt>
            <dd dir="auto">{remarks[id]}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
