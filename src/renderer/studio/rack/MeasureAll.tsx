import { Ruler } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import { refresh } from '../queries.ts';
import { runTask } from '../server.ts';
import { TaskState } from '../TaskState.tsx';
import { OUTCOMES, Outcome } from '../tests/Outcome.tsx';
import { useTask } from '../useTask.ts';

/** The line above the matrix: what fills it, and what its marks mean. */
export function MeasureAll({
  unmeasured,
  children,
}: {
  unmeasured: number;
  children: ReactNode;
}): ReactElement {
  const task = useTask();
  const measure = (): void =>
    task.start('Measuring', async (work) => {
      const { problems } = await runTask<{ problems: string[] }>('tests', {}, work).finally(refresh);
      if (problems.length > 0)
        throw new Refusal(`${counted(problems.length, 'lot')} could not be measured. ${problems[0]}`);
    });
  return (
    <div className="matrix-bar">
      {!task.progress && (
        <>
          <button type="button" className={unmeasured > 0 ? 'button primary' : 'button'} onClick={measure}>
            <Ruler />
            Measure all
          </button>
          {unmeasured > 0 && <p>{counted(unmeasured, 'lot is', 'lots are')} unmeasured or stale.</p>}
        </>
      )}
      <TaskState task={task} />
      <p className="matrix-key">
        {(Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]).map((status) => (
          <Outcome key={status} status={status} />
        ))}
      </p>
      {children}
    </div>
  );
}
