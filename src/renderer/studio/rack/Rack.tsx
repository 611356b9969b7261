import {
  Clapperboard,
  Columns2,
  FolderOpen,
  Lightbulb,
  Play,
  Plus,
  Settings,
  Sunrise,
  Trash2,
  Users,
} from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { LotSummary } from '../../../common/lot.ts';
import { ArchiveMenu, BagNotice } from '../archive/index.ts';
import {
  api,
  changed,
  follow,
  lotApi,
  navigate,
  queryOf,
  TaskState,
  useDropToOpen,
  useFolder,
  useQueryParams,
  useTask,
} from '../client/index.ts';
import { handOver } from '../invitations/index.ts';
import { Page, PendingPage } from '../page/index.ts';
import { CompareDialog, FolderDialog, NewLotDialog } from './dialogs.tsx';
import { LotBrowser } from './LotBrowser.tsx';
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
      <Link href="/film" className="button plain">
        <Clapperboard />
        Film
      </Link>
      {!isEmpty && (
        <Link href="/film/dailies" className="button plain">
          <Sunrise />
          Dailies
        </Link>
      )}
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
      {!folder.bag && (
        <Link href="/bin" className="button plain quiet">
          <Trash2 />
          Bin
        </Link>
      )}
      <Link href="/settings" className="button plain icon" aria-label="Settings" title="Settings">
        <Settings />
      </Link>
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
      ) : isEmpty && folder.has_bare_ledger ? (
        <main className="empty">
          <h2>This folder has a ledger, but no shot to go with it</h2>
          <p className="quiet">
            If it was a shot's folder, its item.json is missing: restore that from a copy. If a script keeps
            this ledger by itself, there is nothing to play, but you can still{' '}
            <Link href="/learn">learn from it</Link>.
          </p>
          <div className="actions">{makers}</div>
        </main>
      ) : isEmpty ? (
        <main className="empty">
          <h2>No lots here yet</h2>
          <p className="quiet">
            A lot is a shot's folder, with its footage, its takes and every decision about them. Start one, or
            go straight to a blind comparison of two takes.
          </p>
          <div className="actions">{makers}</div>
        </main>
      ) : (
        <main className="rack">
          {folder.is_demo && !isMatrix && <Welcome lots={folder.lots} />}
          <LotBrowser folder={folder} />
          {folder.undrawn > 0 && <DemoProgress key={folder.undrawn} />}
        </main>
      )}
      {OpenDialog && <OpenDialog folder={folder} onClose={() => setDialog(null)} />}
    </Page>
  );
}

/** Draws the demo's next lot. Leaving the rack stops it, so that it never competes with playback. */
function DemoProgress(): ReactElement {
  const task = useTask();
  const { start } = task;
  useEffect(() => start('Drawing the demo', (work) => follow(api.demo.$post(), work)), [start]);
  return (
    <div className="easel">
      <TaskState task={task} />
    </div>
  );
}

/** The demo's invitation: straight into a critic's seat, before any take has been seen by name. */
function Welcome({ lots }: { lots: LotSummary[] }): ReactElement {
  const waiting = lots.find(({ open_rounds }) => open_rounds.some(({ seats, answered }) => answered < seats));
  const task = useTask();
  const sitDown = (lot: string): void =>
    task.start('Finding a seat', async (work) => {
      const { rounds } = await queryOf(lotApi, { param: { lot } }).queryFn(work);
      const [seat] = rounds.flatMap(({ round, seats }) =>
        seats.flatMap(({ id, link, answered }) => (link && !answered ? { lot, round, seat: id } : [])),
      );
      if (seat) await handOver(seat);
    });
  return (
    <section className="welcome">
      <div>
        <h2>Is the new take better than the old one?</h2>
        <p className="quiet">
          {waiting
            ? 'Watch two takes of a walk beside its footage, without knowing which is new, and say what you see. Then find out.'
            : 'You have judged every walk in the demo. Open a lot to step through its takes, or compare two of your own.'}
        </p>
      </div>
      {waiting && (
        <button type="button" className="button primary" onClick={() => sitDown(waiting.key)}>
          <Play />
          Be the critic
        </button>
      )}
      {task.error && <TaskState task={task} />}
    </section>
  );
}
