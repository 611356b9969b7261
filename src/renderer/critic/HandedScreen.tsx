import { EyeOff } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useRef, useState } from 'react';
import type { HandedScreenView } from '../../common/review/index.ts';
import { Dialog, Notice } from '../ui/index.ts';
import { Served } from './Served.tsx';
import { type Failure, replyTo, screenApi } from './server.ts';
import { forgetAll } from './storage.ts';
import { Waiting } from './Waiting.tsx';
import './HandedScreen.css';

/** Those of every turn at the screen, and not of a link that was begun in the same browser. */
const DRAFTS = 'draft//screen/';

interface NextCriticProps {
  waiting: HandedScreenView['waiting'];
  onSeat: (invitation: string | null) => void;
}

/** The studio's own screen in a critic's hands: their sitting, under a bar for the host. */
export function HandedScreen(): ReactElement {
  const [desk, setDesk] = useState<HandedScreenView | null>(null);
  const [failure, setFailure] = useState<Failure | null>(null);
  const [isLeaving, setLeaving] = useState(false);
  const isAsking = useRef(false);
  const show = useCallback((reply: HandedScreenView | Failure): void => {
    setFailure('error' in reply ? reply : null);
    if (!('error' in reply)) setDesk(reply);
  }, []);
  const load = useCallback((): void => void replyTo(screenApi.desk.$get()).then(show), [show]);
  useEffect(load, [load]);
  if (!desk) return <Waiting failure={failure} onRetry={load} />;

  // The server would refuse the second half of a double click, and the next critic would read that.
  const ask = async <Reply extends object>(send: () => Promise<Reply | Failure>): Promise<Reply | null> => {
    if (isAsking.current) return null;
    isAsking.current = true;
    const reply = await send();
    isAsking.current = false;
    if ('error' in reply) {
      setFailure(reply);
      return null;
    }
    forgetAll(DRAFTS);
    return reply;
  };
  const leave = async (way: 'done' | 'early' | 'close'): Promise<void> => {
    const left = await ask(() =>
      replyTo(screenApi.leave[':way{done|early|close}'].$post({ param: { way } })),
    );
    if (left) location.replace(left.url);
  };
  const seatNext = async (invitation: string | null): Promise<void> => {
    const next = await ask(() =>
      replyTo(screenApi.next.$post({ query: { invitation: invitation ?? undefined } })),
    );
    if (next) show(next);
  };
  const onward = desk.can_close ? (
    <>
      <p>Every critic has answered. Closing the round shows which take was which, and what was decided.</p>
      <button type="button" className="button primary" onClick={() => leave('close')}>
        Close the round and see the decision
      </button>
    </>
  ) : (
    desk.is_done && <p>Give the screen back to whoever asked you to review.</p>
  );
  return (
    <>
      <header className="desk">
        <span>
          <EyeOff />
          Blind review
        </span>
        <button
          type="button"
          className="button plain"
          onClick={() => (desk.can_close ? leave('done') : setLeaving(true))}
        >
          Back to the studio
        </button>
        <NextCritic waiting={desk.waiting} onSeat={seatNext} />
      </header>
      {failure && <Notice tone="bad">{failure.error}</Notice>}
      <Served key={desk.invitation} base={`${desk.invitation}/`} isPrivate onSent={load} onward={onward} />
      {isLeaving && (
        <Dialog
          title={desk.is_done ? 'Show the studio?' : 'Leave before this critic has finished?'}
          onClose={() => setLeaving(false)}
        >
          <div className="leaving">
            <p>
              The studio shows which take is which, so have every critic look away first.
              {' Verdicts that were sent are kept, and can no longer be corrected.'}
              {!desk.is_done &&
                ' Whatever this seat answers after that will not count as independent, and the round will say so.'}
            </p>
            <button type="button" className="button" onClick={() => leave(desk.is_done ? 'done' : 'early')}>
              Show the studio
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Passes the screen on without showing the studio. Where a roster is waiting, it asks who is next. */
function NextCritic({ waiting, onSeat }: NextCriticProps): ReactElement | null {
  const [isChoosing, setChoosing] = useState(false);
  const [first] = waiting;
  if (!first) return null;
  const seat = (invitation: string | null): void => {
    setChoosing(false);
    onSeat(invitation);
  };
  return (
    <>
      <button
        type="button"
        className="button primary"
        onClick={() => (first.name ? setChoosing(true) : seat(first.invitation))}
      >
        Seat the next critic
      </button>
      {isChoosing && (
        <Dialog title="Who is next?" onClose={() => setChoosing(false)}>
          <div className="roster">
            {waiting.map(({ invitation, name }) => (
              <button
                key={invitation}
                type="button"
                className="button"
                dir="auto"
                onClick={() => seat(invitation)}
              >
                {name ?? 'Someone else'}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
