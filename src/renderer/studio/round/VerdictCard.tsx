import type { ReactElement } from 'react';
import type { Answer } from '../../../common/formats/verdict.ts';
import {
  CAME_LATE,
  describeArrival,
  describeGrade,
  describeGuess,
  GRADE_ANSWERS,
  GRADE_WORDS,
  type Grade,
  gradedItemLabel,
  isByModel,
  type LateVerdict,
  PREFERENCE_WORDS,
  QUESTION_WORDS,
  type VerdictView,
} from '../../../common/review/index.ts';
import { Notice } from '../../ui/index.ts';
import { VerdictMarks } from '../marks/index.ts';
import { AnswerStatus, EvidenceLink, Remarks } from '../page/index.ts';
import './round.css';

const QUESTIONS = Object.entries(QUESTION_WORDS) as [keyof typeof QUESTION_WORDS, string][];

export function VerdictCard({ view }: { view: VerdictView }): ReactElement {
  const { verdict, receipt, preferred, trust, catch_trial, caution } = view;
  return (
    <article className="verdict">
      <header>
        <h3 dir="auto">{verdict.critic.name}</h3>
        {isByModel(view) && <span className="tag">A model</span>}
        {preferred && <span>{PREFERENCE_WORDS[preferred]}</span>}
      </header>
      {caution && <Notice tone="caution">{caution}</Notice>}
      {receipt.packet && <p className="quiet">{describeArrival(receipt)}</p>}
      {catch_trial?.guessed && <Notice tone="caution">{describeGuess(catch_trial)}</Notice>}
      <Answers {...view} after_side={receipt.after_side} />
      <Grades marks={view.marking} />
      <VerdictMarks view={view} />
      <footer className="quiet">
        Receipt signed by {trust === 'trusted' ? 'a trusted studio' : 'a studio that is not known here'} ·{' '}
        <EvidenceLink file={`reviews/${view.id}.json`}>The verdict as it was sent</EvidenceLink>
        {catch_trial && (
          <>
            {' · '}
            <EvidenceLink file={`reviews/${catch_trial.verdict}.json`}>Their catch trial</EvidenceLink>
          </>
        )}
      </footer>
    </article>
  );
}

export function LateCard({ late }: { late: LateVerdict }): ReactElement {
  return (
    <article className="verdict">
      <header>
        <h3 dir="auto">{late.verdict.critic.name}</h3>
        <span className="tag">Late</span>
        {late.preferred && <span>{PREFERENCE_WORDS[late.preferred]}</span>}
      </header>
      <Notice tone="caution">{CAME_LATE}</Notice>
      <Answers {...late} />
      <footer className="quiet">
        <EvidenceLink file={late.file}>The verdict as it was sent</EvidenceLink>
      </footer>
    </article>
  );
}

function Answers({ verdict, answers, replies, after_side }: Omit<LateVerdict, 'file'>): ReactElement {
  return (
    <>
      {answers.after.ready && (
        <table>
          <thead>
            <tr>
              <td />
              {answers.before && <th scope="col">Old, shown as {after_side === 'A' ? 'B' : 'A'}</th>}
              <th scope="col">New, shown as {after_side}</th>
            </tr>
          </thead>
          <tbody>
            {QUESTIONS.filter(([id]) => answers.after[id]).map(([id, words]) => (
              <tr key={id}>
                <th scope="row">{words}</th>
                {answers.before && <AnswerCell answer={answers.before[id] as Answer} />}
                <AnswerCell answer={answers.after[id] as Answer} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Remarks replies={replies} gap={verdict.gap} repair={verdict.repair} protect={verdict.protect} />
    </>
  );
}

function AnswerCell({ answer }: { answer: Answer }): ReactElement {
  return (
    <td>
      <AnswerStatus answer={answer} />
    </td>
  );
}

/** How one verdict was marked. */
function Grades({ marks }: { marks: Grade[] }): ReactElement | null {
  if (marks.length === 0) return null;
  return (
    <ul className="plain-list item-marks">
      {marks.map((mark) => (
        <li key={mark.item}>
          <AnswerStatus answer={GRADE_ANSWERS[mark.outcome]}>
            {gradedItemLabel(mark.item)}: {GRADE_WORDS[mark.outcome].toLowerCase()}
          </AnswerStatus>
          <span className="quiet">{describeGrade(mark)}</span>
        </li>
      ))}
    </ul>
  );
}
