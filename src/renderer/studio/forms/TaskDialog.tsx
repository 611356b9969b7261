import { type ReactElement, type ReactNode, type SubmitEvent, useRef, useState } from 'react';
import type { Work } from '../../../common/work.ts';
import { Dialog, Notices } from '../../ui/index.ts';
import { TaskState, useTask } from '../client/index.ts';
import './forms.css';

/** A field's text by name, trimmed; undefined when it is blank, or a box that is not ticked. */
export type Typed = (name: string) => string | undefined;

export interface SavedOutcome {
  title: string;
  warnings: string[];
  body: ReactNode;
}

interface OutcomeDialogProps {
  title: string;
  submitLabel: string;
  onSubmit: (typed: Typed, work: Work) => Promise<SavedOutcome>;
  onClose: () => void;
  children: ReactNode;
}

const MOST_SHOWN = 500;

export function typedIn(element: HTMLFormElement): Typed {
  const form = new FormData(element);
  return (name) => form.get(name)?.toString().trim() || undefined;
}

interface TaskDialogProps {
  title: string;
  submitLabel: string;
  /** The dialog closes when this succeeds, and shows its error when it does not. */
  onSubmit: (typed: Typed, work: Work) => Promise<unknown>;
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

export function More({
  label = 'More',
  isOpen,
  children,
}: {
  label?: string;
  isOpen?: boolean;
  children: ReactNode;
}): ReactElement {
  return (
    <details className="more" open={isOpen}>
      <summary>{label}</summary>
      <div className="form">{children}</div>
    </details>
  );
}

/** A form, and then in its place what came of it. */
export function OutcomeDialog({ onSubmit, onClose, ...form }: OutcomeDialogProps): ReactElement {
  const reached = useRef<SavedOutcome>(null);
  const [outcome, setOutcome] = useState<SavedOutcome | null>(null);
  if (!outcome) {
    const submit = async (typed: Typed, work: Work): Promise<void> => {
      reached.current = await onSubmit(typed, work);
    };
    const leave = (): void => (reached.current ? setOutcome(reached.current) : onClose());
    return <TaskDialog {...form} onSubmit={submit} onClose={leave} />;
  }
  return <DoneDialog {...outcome} onClose={onClose} />;
}

function DoneDialog({
  title,
  warnings,
  body,
  onClose,
}: SavedOutcome & { onClose: () => void }): ReactElement {
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="form task-outcome" method="dialog">
        {body}
        <Notices tone="caution" lines={warnings.slice(0, MOST_SHOWN)} />
        <button type="submit" className="button primary">
          Done
        </button>
      </form>
    </Dialog>
  );
}
