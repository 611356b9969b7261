import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LotSummary, LotView } from '../../../common/lot.ts';
import { handOver } from '../reach/hand-over.ts';
import { getJson } from '../server.ts';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';

/** The demo's invitation: straight into a critic's seat, before any take has been seen by name. */
export function Welcome({ lots }: { lots: LotSummary[] }): ReactElement {
  const waiting = lots.find(({ open_rounds }) => open_rounds.some(({ seats, answered }) => answered < seats));
  const task = useTask();
  const sitDown = (lot: string): void =>
    task.start('Finding a seat', async ({ signal }) => {
      const { rounds } = await getJson<LotView>(`lots/${lot}`, signal);
      const [seat] = rounds.flatMap(({ round, seats }) =>
        seats.flatMap(({ id, link, answered }) => (link && !answered ? { lot, round, seat: id } : [])),
      );
      if (seat) await handOver(seat);
    });
  return (
    <section className="welcome">
      <div>
        <h2>Is the new take better than the old one?</h2>
        <p className="quiet">
          {waiting
            ? 'Watch two takes of a walk beside its footage, without knowing which is new, and say what you see. Then find out.'
            : 'You have judged every walk in the demo. Open a lot to step through its takes, or compare two of your own.'}
        </p>
      </div>
      {waiting && (
        <button type="button" className="button primary" onClick={() => sitDown(waiting.key)}>
          <Play />
          Be the critic
        </button>
      )}
      {task.error && <TaskState task={task} />}
    </section>
  );
}
