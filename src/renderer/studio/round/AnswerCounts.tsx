import type { ReactElement } from 'react';
import type { AnswerCount } from '../../../common/review/replies.ts';
import { sum } from '../../../common/statistics.ts';
import './answers.css';

/** How the counted critics answered each yes/no question and choice. */
export function AnswerCounts({ counts }: { counts: AnswerCount[] }): ReactElement[] {
  return counts.map(({ id, question, options }) => {
    const isOfEach = options.some(({ before }) => before !== undefined);
    const total = sum(options.map(({ count }) => count));
    const cell = (count: number): ReactElement => (
      <td>
        <meter value={count} max={total} aria-hidden /> <span className="figures">{count}</span>
      </td>
    );
    return (
      <table key={id} className="answer-counts">
        <caption dir="auto">{question}</caption>
        {isOfEach && (
          <thead>
            <tr>
              <td />
              <th scope="col">Old take</th>
              <th scope="col">New take</th>
            </tr>
          </thead>
        )}
        <tbody>
          {options.map(({ answer, count, before }) => (
            <tr key={answer}>
              <th scope="row" dir="auto">
                {answer}
              </th>
              {before !== undefined && cell(before)}
              {cell(count)}
            </tr>
          ))}
        </tbody>
      </table>
    );
  });
}
