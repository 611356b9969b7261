import { type ReactElement, useState } from 'react';
import { describePair, type RoundStatus } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import { Notice, Notices } from '../../ui/index.ts';
import { TaskState, useTask } from '../client/index.ts';
import { TaskDialog } from '../forms/index.ts';
import { Seats } from '../invitations/index.ts';
import { PacketActions } from '../packets/index.ts';
import { type Ending, endRound, StillOut, Waiver } from './Closing.tsx';
import './round.css';

interface OpenRoundProps {
  lotKey: string;
  round: RoundStatus;
}

export function OpenRound({ lotKey, round }: OpenRoundProps): ReactElement {
  const [confirming, setConfirming] = useState<Ending | null>(null);
  const task = useTask();
  const { seats, state, sealed_here } = round;
  const answered = seats.filter((seat) => seat.answered).length;
  const isReady = answered === seats.length || state === 'closing';
  const close = (): void =>
    task.start('Closing the round', (work) => endRound(lotKey, round.round, 'close', work));
  return (
    <section className="open-round">
      <h2 className="eyebrow">Open round</h2>
      <p>
        {describePair(round)}. {answered} of {counted(seats.length, 'critic')} answered; the votes stay sealed
        until it closes.
      </p>
      {state === 'open' && !sealed_here && (
        <Notice tone="info">
          It was opened on another machine. Only that one can seat critics or close it.
        </Notice>
      )}
      {state === 'closing' && (
        <Notice tone="caution">Closing it was cut short. Close it again to record the rest.</Notice>
      )}
      <Notices tone="caution" lines={round.warnings} />
      {state === 'open' && sealed_here && (
        <p className="quiet">
          {isReady
            ? 'Close the round to see the decision.'
            : 'Ask each critic: at this screen, by a link, or with a packet, which is a file that you send.'}
        </p>
      )}
      {state === 'open' && sealed_here && <Seats lotKey={lotKey} round={round} canHandOver />}
      {state === 'open' && sealed_here && <PacketActions lotKey={lotKey} round={round} />}
      <TaskState task={task} />
      <Waiver
        refusal={task.error}
        onWaive={(waive, work) => endRound(lotKey, round.round, { waive }, work)}
      />
      <div className="actions endings">
        <button
          type="button"
          className={isReady ? 'button primary' : 'button'}
          disabled={state === 'open' && (answered === 0 || !sealed_here)}
          onClick={isReady ? close : () => setConfirming('close')}
        >
          Close the round
        </button>
        {state === 'open' && (
          <button type="button" className="button plain" onClick={() => setConfirming('cancel')}>
            Cancel it
          </button>
        )}
      </div>
      {confirming && (
        <TaskDialog
          title={confirming === 'close' ? 'Close with empty seats?' : 'Cancel the round?'}
          submitLabel={confirming === 'close' ? 'Close the round' : 'Cancel the round'}
          onSubmit={async (_, work) =>
            confirming === 'close' ? close() : endRound(lotKey, round.round, confirming, work)
          }
          onClose={() => setConfirming(null)}
        >
          {confirming === 'close' ? (
            <StillOut lotKey={lotKey} round={round} />
          ) : (
            <p>
              No decision is recorded, and the round cannot be opened again. Verdicts that were sent are kept.
            </p>
          )}
        </TaskDialog>
      )}
    </section>
  );
}
