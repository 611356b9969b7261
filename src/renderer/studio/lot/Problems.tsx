import type { ReactElement } from 'react';
import type { Problem } from '../../../common/api.ts';
import type { LotView } from '../../../common/lot.ts';
import { counted } from '../../../common/words.ts';
import { Notice } from '../../ui/Notice.tsx';
import { changeLot, useLotCheck } from '../queries.ts';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';

const MOST_SHOWN = 4;
const REMEDY_WORDS = { recover: 'Mend the ledger', accept: 'The change is mine' };

/** Whatever in the lot cannot be read, or is not as it was recorded. */
export function Problems({ lot }: { lot: LotView }): ReactElement {
  const found = useLotCheck(lot).data?.problems ?? [];
  const task = useTask();
  const unread = lot.problems.filter((message) => !found.some((problem) => problem.message === message));
  const problems: Omit<Problem, 'file'>[] = [...found, ...unread.map((message) => ({ message }))];
  const apply = (remedy: string): void =>
    task.start('Working', (work) => changeLot(lot.key, `ledger/${remedy}`, {}, work));
  return (
    <>
      {problems.slice(0, MOST_SHOWN).map(({ message, remedy }) => (
        <Notice
          key={message}
          tone="bad"
          action={
            remedy && (
              <button type="button" className="button" onClick={() => apply(remedy)}>
                {REMEDY_WORDS[remedy]}
              </button>
            )
          }
        >
          {message}
        </Notice>
      ))}
      {problems.length > MOST_SHOWN && (
        <Notice tone="bad">
          And {counted(problems.length - MOST_SHOWN, 'more problem')}, which "sweatbox lot check" lists.
        </Notice>
      )}
      <TaskState task={task} />
    </>
  );
}
