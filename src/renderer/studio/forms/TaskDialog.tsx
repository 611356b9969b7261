import type { ReactElement, ReactNode, SubmitEvent } from 'react';
import type { Work } from '../../../common/work.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import './forms.css';

/** A field's text by name, trimmed; undefined when it is blank, or a box that is not ticked. */
export type Typed = (name: string) => string | undefined;

export function typedIn(element: HTMLFormElement): Typed {
  const form = new FormData(element);
  return (name) => form.get(name)?.toString().trim() || undefined;
}

interface TaskDialogProps {
  title: string;
  submitLabel: string;
  /** The dialog closes when this succeeds, and shows its error when it does not. */
  onSubmit: (typed: Typed, work: Work) => Promise<void>;
  onClose: () => void;
  children: ReactNode;
}

export function TaskDialog({
  title,
  submitLabel,
  onSubmit,
  onClose,
  children,
}: TaskDialogProps): ReactElement {
  const task = useTask();
  const isBusy = task.progress !== null;
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = typedIn(event.currentTarget);
    task.start('Working', (work) => onSubmit(typed, work).then(onClose));
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="form" onSubmit={submit}>
        <fieldset className="form" disabled={isBusy}>
          {children}
        </fieldset>
        <TaskState task={task} />
        <button type="submit" className="button primary" disabled={isBusy}>
          {submitLabel}
        </button>
      </form>
    </Dialog>
  );
}

export function More({ isOpen, children }: { isOpen?: boolean; children: ReactNode }): ReactElement {
  return (
    <details className="more" open={isOpen}>
      <summary>More</summary>
      <div className="form">{children}</div>
    </details>
  );
}
