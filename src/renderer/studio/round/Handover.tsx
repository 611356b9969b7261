import { EyeOff } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Dialog } from '../../ui/Dialog.tsx';
import { navigate } from '../location.ts';
import { useLot } from '../queries.ts';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import { endRound } from './end-round.ts';
import { type HandedSeat, handOver } from './handed-seat.ts';
import './round.css';

const LOOK_FOR_VERDICT_MS = 400;

/** The critic's page, filling the window. Nothing around it names a take. */
export function Handover({ seat }: { seat: HandedSeat }): ReactElement {
  const round = useLot(seat.lot, LOOK_FOR_VERDICT_MS).data?.rounds.find((each) => each.round === seat.round);
  const [isLeaving, setLeaving] = useState(false);
  const task = useTask();
  const waiting = round?.seats.filter(({ answered }) => !answered);
  const hasAnswered = waiting?.every(({ id }) => id !== seat.id) ?? false;
  const next = hasAnswered ? waiting?.[0] : undefined;
  const leave = (): void => {
    navigate(`/lots/${seat.lot}`);
    handOver(null);
  };
  const close = (): void =>
    task.start('Closing the round', async (work) => {
      await endRound(seat.lot, seat.round, 'close', work);
      handOver(null);
    });
  return (
    <div className="handover">
      <title>Blind review · Sweatbox</title>
      <header className="bar">
        <h1 className="status">
          <EyeOff />
          Blind review
          {round && round.seats.length > 1 && `, seat ${seat.id.slice(1)} of ${round.seats.length}`}
        </h1>
        <div className="actions">
          <button
            type="button"
            className="button plain"
            onClick={waiting?.length === 0 ? leave : () => setLeaving(true)}
          >
            Back to the studio
          </button>
          {next?.link && (
            <button
              type="button"
              className="button primary"
              onClick={() => handOver({ ...seat, id: next.id, link: next.link as string })}
            >
              Seat the next critic
            </button>
          )}
          {waiting?.length === 0 && (
            <button type="button" className="button primary" onClick={close}>
              Close the round and see the decision
            </button>
          )}
        </div>
      </header>
      <TaskState task={task} />
      <main>
        <iframe key={seat.link} title="The critic's page" src={seat.link} allow="autoplay; fullscreen" />
      </main>
      {isLeaving && (
        <Dialog title="Leave before every critic has answered?" onClose={() => setLeaving(false)}>
          <div className="form">
            <p>The studio shows which take is which. Have them look away first. Answers so far are kept.</p>
            <button type="submit" className="button" onClick={leave}>
              Show the studio
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
