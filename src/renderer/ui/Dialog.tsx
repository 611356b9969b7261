import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useId } from 'react';
import './controls.css';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. The browser traps focus and handles Escape. */
export function Dialog({ title, onClose, children }: DialogProps): ReactElement {
  const titleId = useId();
  return (
    <dialog
      className="dialog"
      ref={showModal}
      aria-labelledby={titleId}
      onClose={(event) => event.target === event.currentTarget && onClose()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
      <form method="dialog">
        <button type="submit" className="button plain icon dialog-close" aria-label="Close">
          <X />
        </button>
      </form>
    </dialog>
  );
}

function showModal(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal();
}
