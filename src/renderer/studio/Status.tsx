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
import type { ReactElement, ReactNode } from 'react';
import type { DecisionStatus } from '../../common/decision.ts';
import type { Answer } from '../../common/formats/verdict.ts';
import { STATUS_WORDS } from '../../common/review/explain.ts';

const LOOKS: Record<DecisionStatus, [LucideIcon, string]> = {
  accepted: [CircleCheck, 'good'],
  milestone_needs_review: [TriangleAlert, 'caution'],
  rejected: [CircleX, 'bad'],
};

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
export function AnswerMark({ answer, children }: { answer: Answer; children?: ReactNode }): ReactElement {
  const [Icon, word, tone] = ANSWERS[answer];
  return (
    <span className={`status ${tone}`}>
      <Icon />
      {children ?? word}
    </span>
  );
}
