import type { ReactElement } from 'react';
import {
  describeMark,
  itemLabel,
  OUTCOME_ANSWERS,
  OUTCOME_WORDS,
  type StandingMark,
} from '../../../common/review/replies.ts';
import { AnswerMark } from '../Status.tsx';
import './answers.css';

/** How one verdict was marked. */
export function ItemMarks({ marks }: { marks: StandingMark[] }): ReactElement | null {
  if (marks.length === 0) return null;
  return (
    <ul className="plain-list item-marks">
      {marks.map((mark) => (
        <li key={mark.item}>
          <AnswerMark answer={OUTCOME_ANSWERS[mark.outcome]}>
            {itemLabel(mark.item)}: {OUTCOME_WORDS[mark.outcome].toLowerCase()}
          </AnswerMark>
          <span className="quiet">{describeMark(mark)}</span>
        </li>
      ))}
    </ul>
  );
}
