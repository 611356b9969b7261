// Nothing asks "are you sure?" before it removes something. It says what it did, and offers to undo it.
import { Undo2, X } from 'lucide-react';
import { type ButtonHTMLAttributes, type ReactElement, useEffect, useSyncExternalStore } from 'react';
import { type BinItem, describeRemoval } from '../../../common/bin.ts';
import type { Work } from '../../../common/work.ts';
import { IconButton } from '../../ui/index.ts';
import { api, follow, TaskState, useTask } from '../client/index.ts';
import './mistakes.css';

interface RemoveButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  remove: (work: Work) => Promise<BinItem>;
  onRemoved?: () => void;
}

/** It lies over the player. The bin can undo the same at any later time. */
const OFFERED_MS = 30_000;

let offered: BinItem | undefined;
const listeners = new Set<() => void>();

/** The offer outlives the page that made it, since removing a lot leaves that page. */
export function offerUndo(item: BinItem | undefined): void {
  offered = item;
  for (const listener of listeners) listener();
}

export async function undoRemoval({ id }: BinItem, work: Work): Promise<void> {
  const { displaced } = await follow(api.bin.restore.$post({ json: { name: id } }), work);
  offerUndo(displaced ?? undefined);
}

export function UndoOffer(): ReactElement | undefined {
  const item = useSyncExternalStore(subscribe, () => offered);
  return item && <Offer key={item.id} item={item} />;
}

export function RemoveButton({ remove, onRemoved, ...button }: RemoveButtonProps): ReactElement {
  const task = useTask();
  // It is not tied to the task, which ends when what was removed takes this button away with it.
  const run = async (): Promise<void> => {
    offerUndo(await remove({}));
    onRemoved?.();
  };
  return (
    <>
      <button
        type="button"
        className="button"
        disabled={task.progress !== null}
        onClick={() => task.start('Removing', run)}
        {...button}
      />
      {task.error && <TaskState task={task} />}
    </>
  );
}

function Offer({ item }: { item: BinItem }): ReactElement {
  const task = useTask();
  useEffect(() => {
    const timer = setTimeout(() => offerUndo(undefined), OFFERED_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <section className="undo-offer" aria-label="Undo">
      <p role="status" dir="auto">
        {describeRemoval(item)}
      </p>
      <button
        type="button"
        className="button"
        disabled={task.progress !== null}
        onClick={() => task.start('Putting it back', (work) => undoRemoval(item, work))}
      >
        <Undo2 />
        Undo
      </button>
      <IconButton label="Dismiss" onClick={() => offerUndo(undefined)}>
        <X />
      </IconButton>
      {task.error && <TaskState task={task} />}
    </section>
  );
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
