import { FolderInput, LayoutGrid } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { STATE_WORDS } from '../../../common/review/index.ts';
import { DialogButton } from '../../ui/index.ts';
import { Page, PendingPage } from '../page/index.ts';
import { LotsDialog } from './dialogs.tsx';
import { pageOf, useScreenings } from './queries.ts';
import './screening.css';

export function Screenings(): ReactElement {
  const query = useScreenings();
  if (!query.data) return <PendingPage query={query} />;
  const makers = (
    <div className="actions">
      <Link href="/hand-in" className="button primary">
        <FolderInput />
        Import a hand-in
      </Link>
      <DialogButton dialog={(onClose) => <LotsDialog onClose={onClose} />}>
        <LayoutGrid />
        Screen lots from this folder
      </DialogButton>
    </div>
  );
  return (
    <Page title="Screenings" error={query.error}>
      {query.data.length === 0 ? (
        <main className="empty">
          <h2>Have a class judge each other's shots</h2>
          <p className="quiet">
            Each person gets one link or packet, with every shot but their own. Afterwards each author gets
            their feedback, without the critics' names.
          </p>
          {makers}
        </main>
      ) : (
        <main className="screening">
          {makers}
          <ul className="plain-list screening-list">
            {query.data.map(({ name, state, summary }) => (
              <li key={name}>
                <Link href={pageOf(name)} dir="auto">
                  {name}
                </Link>
                <span className="tag">{state ? STATE_WORDS[state] : 'Damaged'}</span>
                <span className="quiet">{summary}</span>
              </li>
            ))}
          </ul>
        </main>
      )}
    </Page>
  );
}
