import { type ReactElement, useState } from 'react';
import type { Desk } from '../../../common/review/reach.ts';
import { Dialog } from '../../ui/Dialog.tsx';

interface NextCriticProps {
  waiting: Desk['waiting'];
  onSeat: (invitation: string | null) => void;
}

/** Passes the screen on without showing the studio. Where a roster is waiting, it asks who is next. */
export function NextCritic({ waiting, onSeat }: NextCriticProps): ReactElement | null {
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
