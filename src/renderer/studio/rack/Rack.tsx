import { Columns2, FolderOpen, Lightbulb, Plus, Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { useEffect, useState } from 'react';
import { Link } from 'wouter';
import { ArchiveMenu } from '../archive/ArchiveMenu.tsx';
import { BagNotice } from '../archive/BagNotice.tsx';
import { useDropToOpen } from '../desktop.ts';
import { changed, navigate, useQueryParams } from '../location.ts';
import { Page, PendingPage } from '../Page.tsx';
import { useFolder } from '../queries.ts';
import { CompareDialog } from './CompareDialog.tsx';
import { Easel } from './Easel.tsx';
import { FolderDialog } from './FolderDialog.tsx';
import { NewLotDialog } from './NewLotDialog.tsx';
import { Shelves } from './Shelves.tsx';
import { Welcome } from './Welcome.tsx';
import './rack.css';

const DIALOGS = new Map(Object.entries({ folder: FolderDialog, lot: NewLotDialog, compare: CompareDialog }));

export function Rack(): ReactElement {
  const query = useFolder();
  const params = useQueryParams();
  const isMatrix = params.get('layout') === 'tests';
  const [dialog, setDialog] = useState<string | null>(null);
  // The desktop app's menus ask for a dialog in the address. Left there, it would open again on going back.
  const asked = params.get('dialog');
  useEffect(() => {
    if (asked === null) return;
    setDialog(asked);
    navigate(changed({ dialog: null }), { replace: true });
  }, [asked]);
  useDropToOpen();
  if (!query.data) return <PendingPage query={query} />;

  const folder = query.data;
  const isEmpty = folder.lots.length + folder.unread === 0;
  const OpenDialog = DIALOGS.get(dialog ?? '');
  const makers = (
    <>
      <button type="button" className="button" onClick={() => setDialog('compare')}>
        <Columns2 />
        Compare two takes
      </button>
      <button type="button" className="button" onClick={() => setDialog('lot')}>
        <Plus />
        New lot
      </button>
    </>
  );
  const actions = (
    <>
      <button type="button" className="button plain" onClick={() => setDialog('folder')}>
        <FolderOpen />
        Open folder
      </button>
      {!folder.bag && (
        <Link href="/screenings" className="button plain">
          <Users />
          Screenings
        </Link>
      )}
      {!isEmpty && (
        <Link href="/learn" className="button plain quiet">
          <Lightbulb />
          Learn
        </Link>
      )}
      <ArchiveMenu folder={folder} />
      {!isEmpty && !folder.bag && makers}
    </>
  );
  return (
    <Page title={folder.is_demo ? 'Demo' : folder.name} actions={actions} error={query.error}>
      {folder.bag && <BagNotice bag={folder.bag} />}
      {isEmpty && folder.bag ? (
        <main className="empty">
          <h2>This archive holds no lots</h2>
          <p className="quiet">You can still verify it, or restore its files.</p>
        </main>
      ) : isEmpty ? (
        <main className="empty">
          <h2>No lots here yet</h2>
          <p className="quiet">
            A lot holds one shot: its footage, its takes and every decision about them. Start one, or go
            straight to a blind comparison of two takes.
          </p>
          <div className="actions">{makers}</div>
        </main>
      ) : (
        <main className="rack">
          {folder.is_demo && !isMatrix && <Welcome lots={folder.lots} />}
          <Shelves folder={folder} />
          {folder.undrawn > 0 && <Easel key={folder.undrawn} />}
        </main>
      )}
      {OpenDialog && <OpenDialog folder={folder} onClose={() => setDialog(null)} />}
    </Page>
  );
}
