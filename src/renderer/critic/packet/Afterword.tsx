// What a packet says of its answers. It never says that the studio has them, since it cannot know.
import { type ReactElement, useState } from 'react';
import { counted } from '../../../common/words.ts';
import { useField } from '../../player/deck.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { HandBack } from './HandBack.tsx';
import type { Outbox } from './Outbox.ts';

export function Afterword({ outbox }: { outbox: Outbox }): ReactElement {
  const held = useField(outbox, 'held');
  if (outbox.unanswered > 0) {
    return (
      <>
        <h1>Noted. {counted(outbox.unanswered, 'shot')} to go.</h1>
        <p className="quiet">Your answers stay in this browser until you hand them back.</p>
      </>
    );
  }
  if (held.length === 0) {
    return (
      <>
        <h1>This was answered before.</h1>
        <p className="quiet">There is nothing to hand back, unless you correct it.</p>
      </>
    );
  }
  return (
    <>
      <h1>One step left: hand your answers back.</h1>
      <HandBack outbox={outbox} />
    </>
  );
}

/** For a critic who must stop before the last shot, or part-way through a correction. */
export function PartWay({ outbox }: { outbox: Outbox }): ReactElement | null {
  const held = useField(outbox, 'held');
  const [isOpen, setOpen] = useState(false);
  if (held.length === 0) return null;
  return (
    <aside className="part-way">
      <span className="quiet">Must you stop here?</span>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        Hand back what you have
      </button>
      {isOpen && (
        <Dialog title="Hand back your answers so far" onClose={() => setOpen(false)}>
          <HandBack outbox={outbox} />
        </Dialog>
      )}
    </aside>
  );
}
