import { type ReactElement, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { RoundStatus } from '../../../common/api.ts';
import { counted, listed } from '../../../common/words.ts';
import { Page } from '../Page.tsx';
import { useLot } from '../queries.ts';
import { useInvitations } from '../reach/queries.ts';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import { endRound } from './end-round.ts';
import { Waiver } from './Waiver.tsx';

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
