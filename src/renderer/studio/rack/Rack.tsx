import {
  Clapperboard,
  Columns2,
  Ellipsis,
  FolderInput,
  FolderOpen,
  Play,
  Plus,
  ShieldCheck,
  Sunrise,
  Users,
} from 'lucide-react';
import { type ComponentType, type ReactElement, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { LotSummary } from '../../../common/lot.ts';
import { Menu, type MenuItem } from '../../ui/index.ts';
import { archiveItems, BagNotice, VerifyDialog } from '../archive/index.ts';
import {
  api,
  changed,
  follow,
  lotApi,
  navigate,
  type OpenFolder,
  queryOf,
  TaskState,
  useFolder,
  useQueryParams,
  useTask,
} from '../client/index.ts';
import { handOver } from '../invitations/index.ts';
import { Page, PendingPage } from '../page/index.ts';
import { CompareDialog, FolderDialog, NewLotDialog } from './dialogs.tsx';
import { LotBrowser } from './LotBrowser.tsx';
import { ShotsDialog } from './ShotsDialog.tsx';
import './rack.css';

interface Job {
  label: string;
  hint: string;
  Icon: ComponentType;
  /** A dialog's name, or a page's address. */
  opens: string;
}

const DIALOGS = new Map<string, ComponentType<{ folder: OpenFolder; onClose: () => void }>>([
  ['folder', FolderDialog],
  ['lot', NewLotDialog],
  ['compare', CompareDialog],
  ['shots', ShotsDialog],
  ['verify', ({ onClose }) => <VerifyDialog bag={null} onClose={onClose} />],
]);

const JOBS: Job[] = [
  { label: 'Compare two takes', hint: 'Have them judged blind', Icon: Columns2, opens: 'compare' },
  { label: 'New lot', hint: 'Start work on one shot', Icon: Plus, opens: 'lot' },
  { label: 'Add a folder of shots', hint: 'Watch, note and approve them', Icon: FolderInput, opens: 'shots' },
  { label: 'Screen a class', hint: "They judge each other's shots", Icon: Users, opens: '/hand-in' },
  {
    label: 'Verify an archive',
    hint: 'See that it is whole, and open it',
    Icon: ShieldCheck,
    opens: 'verify',
  },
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
  if (!query.data) return <PendingPage query={query} />;

  const folder = query.data;
  const isEmpty = folder.lots.length + folder.unread === 0;
  const OpenDialog = DIALOGS.get(dialog ?? '');
  const isStart = (isEmpty || folder.is_demo) && !folder.bag;
  const actions = (
    <>
      {!isEmpty && (
        <>
          <Link href="/film" className="button plain">
            <Clapperboard />
            Film
          </Link>
          <Link href="/film/dailies" className="button plain">
            <Sunrise />
            Dailies
          </Link>
        </>
      )}
      <button type="button" className="button plain" onClick={() => setDialog('folder')}>
        <FolderOpen />
        Open folder
      </button>
      <Menu items={moreFor(folder)}>
        <Ellipsis />
        More
      </Menu>
      {!isStart &&
        !folder.bag &&
        JOBS.slice(0, 2).map((job) => <JobButton key={job.label} job={job} onDialog={setDialog} />)}
    </>
  );
  const jobs = (
    <ul className="plain-list first-jobs" aria-label="Ways to start">
      {JOBS.map((job) => (
        <li key={job.label}>
          <JobButton job={job} onDialog={setDialog} />
          <small className="quiet">{job.hint}</small>
        </li>
      ))}
    </ul>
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
        <main className="empty start">
          <h2>This folder has a ledger, but no shot to go with it</h2>
          <p className="quiet">
            If it was a shot's folder, the file that describes the shot is missing: restore the folder from a
            copy. If a script keeps this ledger by itself, there is nothing to play, but you can still{' '}
            <Link href="/learn">learn from it</Link>.
          </p>
          {jobs}
        </main>
      ) : isEmpty ? (
        <main className="empty start">
          <h2>No lots here yet</h2>
          <p className="quiet">
            A lot is a shot's folder, with its footage, takes and decisions. Drop your movies or folders
            anywhere on this page, or choose a job.
          </p>
          {jobs}
        </main>
      ) : (
        <main className="rack">
          {folder.is_demo && !isMatrix && <Welcome lots={folder.lots} />}
          {isStart && (
            <section className="own-work" aria-label="Your own work">
              {jobs}
              <p className="quiet">
                You can also drop your own movies or folders anywhere on this page. Each card below is a lot:
                a shot's folder, with its footage, takes and decisions.
              </p>
            </section>
          )}
          <LotBrowser folder={folder} />
          {folder.undrawn > 0 && <DemoProgress key={folder.undrawn} />}
        </main>
      )}
      {OpenDialog && <OpenDialog folder={folder} onClose={() => setDialog(null)} />}
    </Page>
  );
}

function JobButton({
  job: { label, Icon, opens },
  onDialog,
}: {
  job: Job;
  onDialog: (name: string) => void;
}): ReactElement {
  return (
    <button
      type="button"
      className="button"
      onClick={() => (opens.startsWith('/') ? navigate(opens) : onDialog(opens))}
    >
      <Icon />
      {label}
    </button>
  );
}

/** There is nothing to learn from until something has been decided, and an archive cannot be added to. */
function moreFor(folder: OpenFolder): MenuItem[] {
  const hasDecisions = folder.has_bare_ledger || folder.lots.some(({ latest }) => latest);
  const canAdd = !folder.bag;
  const items: (MenuItem | false)[] = [
    canAdd && {
      label: 'Add a folder of shots',
      hint: 'Make a lot of each shot in a folder of movies',
      dialog: (onClose) => <ShotsDialog folder={folder} onClose={onClose} />,
    },
    canAdd && {
      label: 'Screenings',
      hint: "Have a whole class judge each other's shots",
      href: '/screenings',
    },
    ...archiveItems(folder),
    hasDecisions && {
      label: 'Learn',
      hint: 'Faults that keep coming back, and which tests agree with critics',
      href: '/learn',
    },
    canAdd && { label: 'Bin', hint: 'Put back what you removed or replaced', href: '/bin' },
    { label: 'Settings', hint: 'Your name, the rules, models and the cache', href: '/settings' },
  ];
  return items.filter((item) => item !== false);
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
