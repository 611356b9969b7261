import { type ReactElement, useEffect } from 'react';
import { Link } from 'wouter';
import { Page } from '../Page.tsx';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import { endRound } from './end-round.ts';
import { Waiver } from './Waiver.tsx';

/** Where a handed-over screen lands when its last critic asks for the decision. */
export function Closing({ lotKey, round }: { lotKey: string; round: string }): ReactElement {
  const task = useTask();
  const { start } = task;
  useEffect(
    () => start('Closing the round', (work) => endRound(lotKey, round, 'close', work, { replace: true })),
    [start, lotKey, round],
  );
  return (
    <Page title="Closing the round">
      <main className="empty">
        <TaskState task={task} />
        <Waiver
          refusal={task.error}
          onWaive={(waive, work) => endRound(lotKey, round, { waive }, work, { replace: true })}
        />
        {!task.progress && <Link href={`/lots/${lotKey}`}>Back to the lot</Link>}
      </main>
    </Page>
  );
}
