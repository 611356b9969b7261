import { useQuery } from '@tanstack/react-query';
import { Trash2, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { type BinItem, describeBinItem } from '../../../common/bin.ts';
import { counted, firstFew } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, DialogButton } from '../../ui/index.ts';
import { api, follow, queryOf, TaskState, useTask } from '../client/index.ts';
import { TaskDialog, type Typed } from '../forms/index.ts';
import { Page, PendingPage, When } from '../page/index.ts';
import { offerUndo, undoRemoval } from './Undo.tsx';
import './mistakes.css';

export function BinPage(): ReactElement {
  const query = useQuery(queryOf(api.bin, {}));
  if (!query.data) return <PendingPage query={query} />;
  const { hidden = [], binned = [] } = Object.groupBy(query.data, ({ is_kept }) =>
    is_kept ? 'hidden' : 'binned',
  );
  const actions = binned.length > 0 && (
    <DialogButton dialog={(onClose) => <EmptyDialog items={binned} onClose={onClose} />}>
      <Trash2 />
      Empty the bin
    </DialogButton>
  );
  return (
    <Page title="Bin" actions={actions} error={query.error}>
      {query.data.length === 0 ? (
        <main className="empty">
          <h2>The bin is empty</h2>
          <p className="quiet">
            Takes and lots that you remove, and whatever you replace, wait here to be put back.
          </p>
        </main>
      ) : (
        <main className="bin">
          <Items heading="In the bin" about="Emptying the bin deletes these for good." items={binned} />
          <Items
            heading="Hidden"
            about="An approval, a round, the ledger or a later take depends on each of these, so they are never deleted."
            items={hidden}
          />
        </main>
      )}
    </Page>
  );
}

function Items({
  heading,
  about,
  items,
}: {
  heading: string;
  about: string;
  items: BinItem[];
}): ReactElement | null {
  if (items.length === 0) return null;
  return (
    <section aria-label={heading}>
      <h2 className="eyebrow">{heading}</h2>
      <p className="quiet">{about}</p>
      <ul className="plain-list">
        {items.map((item) => (
          <Item key={item.id + item.lot} item={item} />
        ))}
      </ul>
    </section>
  );
}

function Item({ item }: { item: BinItem }): ReactElement {
  const task = useTask();
  const from = item.what === 'lot' ? null : item.lot?.split(/[\\/]/).at(-1);
  return (
    <li>
      <div>
        <h3>{describeBinItem(item)}</h3>
        <p className="quiet">
          {from && (
            <>
              From <bdi>{from}</bdi> ·{' '}
            </>
          )}
          <When at={item.removed_at} />
        </p>
      </div>
      <button
        type="button"
        className="button"
        aria-label={`Put back ${describeBinItem(item)}`}
        disabled={task.progress !== null}
        onClick={() => task.start('Putting it back', () => undoRemoval(item, {}))}
      >
        <Undo2 />
        Put back
      </button>
      {task.error && <TaskState task={task} />}
    </li>
  );
}

function EmptyDialog({ items, onClose }: { items: BinItem[]; onClose: () => void }): ReactElement {
  const { own = [], shared = [] } = Object.groupBy(items, ({ lot }) => (lot === null ? 'shared' : 'own'));
  const sharedWords = `${firstFew(shared.map(describeBinItem))} (shared by every folder)`;
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const ids = (own.length === 0 || typed('shared') ? items : own).map(({ id }) => id);
    offerUndo(undefined);
    await follow(api.bin.empty.$post({ json: { ids } }), work);
  };
  return (
    <TaskDialog title="Empty the bin" submitLabel="Delete for good" onSubmit={submit} onClose={onClose}>
      <p>
        This deletes{' '}
        {own.length > 0 ? `the ${counted(own.length, 'thing')} in this folder's bin` : sharedWords} from the
        disk. It cannot be undone.
      </p>
      {own.length > 0 && shared.length > 0 && (
        <CheckField name="shared" label={`Also delete ${sharedWords}`} />
      )}
    </TaskDialog>
  );
}
