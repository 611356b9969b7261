import { type ReactElement, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { STEPS_LACKING } from '../../../common/learn/index.ts';
import type { RoundStatus } from '../../../common/review/index.ts';
import { counted, listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { DialogButton, InputField } from '../../ui/index.ts';
import { follow, navigate, roundApi, TaskState, useLot, useTask } from '../client/index.ts';
import { TaskDialog } from '../forms/index.ts';
import { useInvitations } from '../invitations/index.ts';
import { Page } from '../page/index.ts';

interface WaiverProps {
  /** Why the last closing failed. Nothing shows unless it was for a required step. */
  refusal: string | null;
  onWaive: (reason: string, work: Work) => Promise<void>;
}

export type Ending = 'close' | 'cancel';

/** Where a handed-over screen lands when its last critic asks for the decision. It asks first if a seat is empty. */
export function Closing({ lotKey, round }: { lotKey: string; round: string }): ReactElement {
  const task = useTask();
  const { start } = task;
  const [isConfirmed, setConfirmed] = useState(false);
  const status = useLot(lotKey).data?.rounds.find((each) => each.round === round);
  const mustAsk = !isConfirmed && status?.state === 'open' && status.seats.some((seat) => !seat.answered);
  const mayClose = status !== undefined && !mustAsk;
  useEffect(() => {
    if (mayClose)
      start('Closing the round', (work) => endRound(lotKey, round, 'close', work, { replace: true }));
  }, [mayClose, start, lotKey, round]);
  return (
    <Page title="Closing the round">
      <main className="empty">
        {mustAsk && (
          <>
            <StillOut lotKey={lotKey} round={status} />
            <button type="button" className="button" onClick={() => setConfirmed(true)}>
              Close the round
            </button>
          </>
        )}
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

/** What closing now would go without. */
export function StillOut({ lotKey, round }: { lotKey: string; round: RoundStatus }): ReactElement {
  const { seats } = round;
  const empty = seats.filter((seat) => !seat.answered).map(({ id }) => id);
  const out = (useInvitations(lotKey, round.round).data ?? []).filter(
    ({ state, places }) =>
      state !== 'revoked' &&
      places.some((place) => place.round === round.round && empty.includes(place.seat)),
  );
  const names = out.flatMap(({ name }) => name ?? []);
  const unnamed = out.length > names.length ? [counted(out.length - names.length, 'unnamed critic')] : [];
  return (
    <>
      <p>
        {counted(empty.length, 'seat is', 'seats are')} empty. A finding needs over half of all {seats.length}{' '}
        seats, so an empty one never helps the take.
      </p>
      {out.length > 0 && (
        <p>
          You are still waiting for {listed([...names, ...unnamed])}. A verdict that comes after closing is
          kept, but not counted.
        </p>
      )}
    </>
  );
}

export function Waiver({ refusal, onWaive }: WaiverProps): ReactElement | null {
  if (!refusal?.includes(STEPS_LACKING)) return null;
  return (
    <div className="actions">
      <DialogButton
        dialog={(onClose) => (
          <TaskDialog
            title="Close without a required step?"
            submitLabel="Close as it is"
            onSubmit={(typed, work) => onWaive(typed('reason') ?? '', work)}
            onClose={onClose}
          >
            <p>
              The ledger's rules decide on the evidence that there is. Your reason is kept with the round.
            </p>
            <InputField label="Reason" name="reason" maxLength={4000} required />
          </TaskDialog>
        )}
      >
        Waive and close
      </DialogButton>
    </div>
  );
}

/** Ends a round, and goes to its results if it had any verdict. */
export async function endRound(
  lot: string,
  round: string,
  ending: Ending | { waive: string },
  work: Work,
  how?: { replace: boolean },
): Promise<void> {
  const param = { lot, round };
  const { verdicts } = await follow(
    ending === 'cancel'
      ? roundApi.cancel.$post({ param })
      : roundApi.close.$post({ param, json: ending === 'close' ? {} : ending }),
    work,
  );
  if (verdicts.length > 0) navigate(`/lots/${lot}/rounds/${round}`, how);
}
