import { Clapperboard, Columns2, Ellipsis, FolderOpen, Play, Plus, Sunrise } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { LotSummary } from '../../../common/lot.ts';
import { Menu, type MenuItem } from '../../ui/index.ts';
import { ArchiveMenu, BagNotice } from '../archive/index.ts';
import {
  api,
  changed,
  follow,
  lotApi,
  navigate,
  queryOf,
  TaskState,
  useFolder,
  useLooseDrops,
  useQueryParams,
  useTask,
} from '../client/index.ts';
import { handOver } from '../invitations/index.ts';
import { Page, PendingPage } from '../page/index.ts';
import { CompareDialog, FolderDialog, NewLotDialog } from './dialogs.tsx';
import { type DroppedClips, sortClips } from './dropped-clips.ts';
import { LotBrowser } from './LotBrowser.tsx';
import './rack.css';

const DIALOGS = new Map(Object.entries({ folder: FolderDialog, lot: NewLotDialog, compare: CompareDialog }));

const PAGES: MenuItem[] = [
  { label: 'Screenings', hint: "Have a whole class judge each other's shots", href: '/screenings' },
  {
    label: 'Learn',
    hint: 'Faults that keep coming back, and which tests agree with critics',
    href: '/learn',
  },
  { label: 'Bin', hint: 'Put back what you removed or replaced', href: '/bin' },
  { label: 'Settings', hint: 'Your name, the rules, models and the cache', href: '/settings' },
];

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
  const [clips, setClips] = useState<DroppedClips>({});
  useLooseDrops((movies) => {
    const sorted = sortClips(movies);
    setClips(sorted);
    setDialog(sorted.before ? 'compare' : 'lot');
  });
  const close = (): void => {
    setDialog(null);
    setClips({});
  };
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
      <ArchiveMenu folder={folder} />
      <Menu
        items={folder.bag ? PAGES.filter(({ label }) => label === 'Learn' || label === 'Settings') : PAGES}
      >
        <Ellipsis />
        More
      </Menu>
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
            If it was a shot's folder, the file that describes the shot is missing: restore the folder from a
            copy. If a script keeps this ledger by itself, there is nothing to play, but you can still{' '}
            <Link href="/learn">learn from it</Link>.
          </p>
          <div className="actions">{makers}</div>
        </main>
      ) : isEmpty ? (
        <main className="empty">
          <h2>No lots here yet</h2>
          <p className="quiet">
            A lot is a shot's folder, with its footage, its takes and every decision about them. Drop a movie
            here to start one, or two takes to compare them blind.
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
      {OpenDialog && <OpenDialog folder={folder} clips={clips} onClose={close} />}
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
