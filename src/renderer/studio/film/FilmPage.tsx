import { Package } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { Link } from 'wouter';
import { dailiesOf } from '../../../common/dailies.ts';
import { type CutShot, type FilmShot, filmFrameOf, placeShots, withTake } from '../../../common/film.ts';
import { FILM_FILE } from '../../../common/names.ts';
import type { Rate } from '../../../common/rate.ts';
import { DialogButton, Notices } from '../../ui/index.ts';
import { BagNotice } from '../archive/index.ts';
import { navigate, TaskState, withQuery } from '../client/index.ts';
import { DeliverDialog } from '../export/index.ts';
import { FilmNotes } from '../notes/index.ts';
import { Page, PendingPage } from '../page/index.ts';
import { CutRoom } from './CutRoom.tsx';
import { type Editing, EditMenu, useEditing } from './editing.tsx';
import { type OpenFilm, useFilm } from './queries.ts';
import { LeftOutLots } from './ShotList.tsx';
import { TimelineDialog } from './TimelineDialog.tsx';
import './film.css';

const TABS = { cut: 'Film', dailies: 'Dailies', notes: 'Notes' };
const MOST_WARNINGS = 3;

export function FilmPage({ tab }: { tab: string | undefined }): ReactElement {
  const query = useFilm({ isLive: true });
  const { data, error } = query;
  const film = useMemo(() => data?.film && { ...data, ...data.film }, [data]);
  const editing = useEditing();
  if (!film && error?.message.includes(FILM_FILE)) return <UnreadableFilm error={error} editing={editing} />;
  if (!film) return <PendingPage query={query} />;

  const { cut, seen, user, bag } = film;
  const open = tab === 'dailies' || tab === 'notes' ? tab : 'cut';
  const counts: Record<string, number> = {
    dailies: dailiesOf(cut.shots, seen, user).length,
    notes: cut.shots.reduce((sum, { id, name, lot }) => sum + (id === name && lot ? lot.open_notes : 0), 0),
  };
  const tabs = (
    <nav className="tabs" aria-label="Views of the film">
      {Object.entries(TABS).map(([name, label]) => (
        <Link
          key={name}
          href={`/film/${name}`}
          className="button plain"
          aria-current={name === open ? 'page' : undefined}
        >
          {label}
          {Boolean(counts[name]) && <span className="tag figures">{counts[name]}</span>}
        </Link>
      ))}
    </nav>
  );
  const actions = (
    <>
      {!bag && <EditMenu cut={cut} editing={editing} />}
      {cut.shots.length > 0 && (
        <DialogButton dialog={(onClose) => <DeliverDialog film={film.name} onClose={onClose} />}>
          <Package />
          Deliver
        </DialogButton>
      )}
    </>
  );
  return (
    <Page
      title={film.name}
      isSynthetic={cut.shots.some(({ lot }) => lot?.synthetic)}
      tabs={tabs}
      actions={actions}
      error={error}
    >
      {bag && <BagNotice bag={bag} />}
      <Notices tone="caution" lines={cut.warnings.slice(0, MOST_WARNINGS)} />
      {editing.task.error && <TaskState task={editing.task} />}
      {open === 'notes' && <AllNotes film={film} />}
      {open === 'dailies' && <Dailies key={cut.folder} film={film} editing={editing} />}
      {open === 'cut' &&
        (cut.shots.length > 0 ? (
          <CutRoom key={cut.folder} film={film} shots={cut.shots} editing={editing} isDailies={false} />
        ) : (
          <NoShots film={film} editing={editing} />
        ))}
    </Page>
  );
}

function UnreadableFilm({ error, editing }: { error: Error; editing: Editing }): ReactElement {
  return (
    <Page title="Film" error={error}>
      <main className="empty">
        <h2>The film's order cannot be read</h2>
        <p className="quiet">
          Its lots, notes and approvals are unharmed. Mend the file named above, or start again with every
          lot, whole, in the order of their names.
        </p>
        <button type="button" className="button primary" onClick={editing.reset}>
          Go back to natural order
        </button>
        {editing.task.error && <TaskState task={editing.task} />}
      </main>
    </Page>
  );
}

/** A shot that has been watched or answered stays in the list until the user leaves, so that nothing moves under them. */
function Dailies({ film, editing }: { film: OpenFilm; editing: Editing }): ReactElement {
  const { cut, seen, user } = film;
  const [listed, setListed] = useState(new Set<string>());
  const due = new Set(dailiesOf(cut.shots, seen, user).map(({ shot }) => shot));
  if (!due.isSubsetOf(listed)) setListed(listed.union(due));
  const shots = useMemo<FilmShot[]>(
    () => cut.shots.filter(({ id }) => listed.has(id)).map((shot) => withTake(shot, shot.lot?.newest)),
    [cut, listed],
  );
  if (shots.length > 0) return <CutRoom film={film} shots={shots} editing={editing} isDailies />;
  return (
    <main className="empty">
      <h2>Nothing new today</h2>
      <p className="quiet">
        A take comes up here until you have watched it, and until someone approves it or asks for changes.
      </p>
      <Link href="/film">Play the film</Link>
    </main>
  );
}

function AllNotes({ film: { cut } }: { film: OpenFilm }): ReactElement {
  return (
    <main className="film-all-notes">
      <FilmNotes
        order={cut.shots.flatMap(({ lot }) => lot?.key ?? [])}
        onGo={(key, { take, frame }) => {
          const shot = cut.shots.find(
            ({ lot, takes }) => lot?.key === key && takes.some(({ name }) => name === take),
          );
          const isInCut = shot && (frame === null || showsFrame(shot, cut.fps, take, frame));
          navigate(
            isInCut
              ? withQuery('/film', { shot: shot.id, take, frame })
              : withQuery(`/lots/${key}`, { new: take, frame, panel: 'notes' }),
          );
        }}
      />
    </main>
  );
}

function showsFrame(shot: FilmShot, fps: Rate, take: string, frame: number): boolean {
  const [placed] = placeShots([withTake(shot, take)], fps) as [CutShot];
  return filmFrameOf(placed, fps, frame) !== null;
}

function NoShots({ film: { cut, bag }, editing }: { film: OpenFilm; editing: Editing }): ReactElement {
  return (
    <main className="empty">
      <h2>This film has no shots yet</h2>
      <p className="quiet">
        Each lot in the folder is a shot. Add your shots, or start from your editor's timeline, which can make
        them all.
      </p>
      {!bag && (
        <div className="actions">
          <DialogButton
            className="button primary"
            dialog={(onClose) => <TimelineDialog cut={cut} onClose={onClose} />}
          >
            Open an editor's timeline
          </DialogButton>
          <Link href="/?dialog=shots" className="button">
            Add a folder of shots
          </Link>
        </div>
      )}
      {!bag && <LeftOutLots names={cut.left_out} editing={editing} />}
    </main>
  );
}
