// The film's shots in order. Only those in sight are drawn, so that a long film opens as quickly as a short one.
import { useVirtualizer } from '@tanstack/react-virtual';
import { MessageSquare } from 'lucide-react';
import {
  type DragEvent,
  type ReactElement,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { type Daily, seenIn } from '../../../common/dailies.ts';
import type { CutShot, FilmCut } from '../../../common/film.ts';
import { withoutShot } from '../../../common/names.ts';
import { formatRate } from '../../../common/rate.ts';
import { counted } from '../../../common/words.ts';
import { StateBadge } from '../approvals/index.ts';
import { api, follow, lotApi, TaskState, useTask } from '../client/index.ts';
import { LoadedPicture, versioned } from '../page/index.ts';
import type { Editing } from './editing.tsx';
import { type Projection, takeShown } from './useProjection.ts';

interface ShotListProps {
  projection: Projection;
  cut: FilmCut;
  /** In dailies, the shots that are still new or unanswered. */
  dailies: Daily[] | null;
  /** Null where the film cannot be rearranged. */
  editing: Editing | null;
}

const ROW_HEIGHT = 56;

export function ShotList({ projection, cut, dailies, editing }: ShotListProps): ReactElement {
  const { programme, index, goTo } = projection;
  const { shots } = programme;
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: shots.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 2,
    useFlushSync: false,
  });
  const near = rows.getVirtualItems().map((row) => ({ at: row.index, shot: shots[row.index] as CutShot }));
  const posters = usePosters(
    projection,
    near.map(({ shot }) => shot),
  );
  const [drag, setDrag] = useState<{ shot: CutShot; before?: number } | null>(null);
  useEffect(() => rows.scrollToIndex(index), [rows, index]);
  useShiftKeys(projection, editing);

  const over = (event: DragEvent<HTMLElement>): void => {
    if (!drag) return;
    event.preventDefault();
    const before = Math.round((event.clientY - event.currentTarget.getBoundingClientRect().top) / ROW_HEIGHT);
    if (before !== drag.before) setDrag({ ...drag, before: Math.min(before, shots.length) });
  };
  const drop = (): void => {
    if (drag?.before !== undefined) editing?.move(drag.shot.id, shots[drag.before]?.id ?? null);
    setDrag(null);
  };
  return (
    <nav className="shot-list" aria-label="Shots">
      {dailies ? (
        <DailiesHead dailies={dailies} />
      ) : (
        <p className="quiet figures">
          {counted(shots.length, 'shot')} · {formatRate(cut.fps)} fps · {cut.width}×{cut.height}
        </p>
      )}
      <div ref={scroller} className="shot-scroller">
        <ol style={{ height: rows.getTotalSize() }} onDragOver={over} onDrop={drop}>
          {near.map(({ at, shot }) => (
            <li
              key={shot.id}
              style={{ top: at * ROW_HEIGHT, height: ROW_HEIGHT }}
              aria-posinset={at + 1}
              aria-setsize={shots.length}
              data-drop={drag?.before === at ? 'before' : drag?.before === at + 1 ? 'after' : undefined}
            >
              <button
                type="button"
                aria-current={at === index}
                draggable={editing !== null}
                onDragStart={({ dataTransfer }) => {
                  dataTransfer.setData('text/plain', shot.name);
                  setDrag({ shot });
                }}
                onDragEnd={() => setDrag(null)}
                onClick={({ currentTarget, detail }) => {
                  goTo(at);
                  // After a click, Space is for playing.
                  if (detail > 0) currentTarget.blur();
                }}
              >
                <LoadedPicture src={posters.get(shot.id) ?? null} />
                <RowWords
                  shot={shot}
                  isNew={dailies?.some((each) => each.is_new && each.shot === shot.id) ?? false}
                />
              </button>
            </li>
          ))}
        </ol>
        {editing && <LeftOutLots names={cut.left_out} editing={editing} />}
      </div>
    </nav>
  );
}

function RowWords({ shot, isNew }: { shot: CutShot; isNew: boolean }): ReactElement {
  const { name, lot, shown, takes } = shot;
  const take = takes.find((each) => each.name === takeShown(shot));
  return (
    <>
      <span className="shot-name">
        <bdi>{name || 'Gap'}</bdi>
        <bdi className="quiet">{take && withoutShot(take.name, name)}</bdi>
        {isNew && <span className="tag new">New</span>}
        {lot && lot.open_notes > 0 && (
          <span
            className="status quiet figures"
            role="img"
            aria-label={counted(lot.open_notes, 'open note')}
            title={counted(lot.open_notes, 'open note')}
          >
            <MessageSquare />
            {lot.open_notes}
          </span>
        )}
      </span>
      {lot ? (
        <StateBadge standing={take?.standing ?? lot.cut} />
      ) : (
        <span className="quiet">{shown.kind === 'gap' ? 'Black' : 'No lot yet'}</span>
      )}
    </>
  );
}

function DailiesHead({ dailies }: { dailies: Daily[] }): ReactElement {
  const task = useTask();
  const waiting = dailies.filter(({ awaits_answer }) => awaits_answer).length;
  const markAll = (): void =>
    task.start('Saving', (work) => follow(api.film.seen.$post({ json: { takes: seenIn(dailies) } }), work));
  return (
    <div className="dailies-head">
      <p role="status">
        {waiting > 0
          ? `${counted(waiting, 'take awaits', 'takes await')} an answer.`
          : 'Every take has its answer. Next, watch the film or deliver it.'}
      </p>
      <p className="quiet dailies-keys">
        <span>
          <kbd>Space</kbd> play
        </span>{' '}
        <span>
          <kbd>E</kbd> note
        </span>{' '}
        <span>
          <kbd>D</kbd> draw
        </span>{' '}
        <span>
          <kbd>Y</kbd> approve
        </span>{' '}
        <span>
          <kbd>R</kbd> changes
        </span>{' '}
        <span>
          <kbd>↓</kbd> next
        </span>
      </p>
      {dailies.some(({ is_new, awaits_answer }) => is_new && !awaits_answer) && (
        <button type="button" className="button" onClick={markAll}>
          Count all as watched
        </button>
      )}
      {task.error && <TaskState task={task} />}
    </div>
  );
}

export function LeftOutLots({ names, editing }: { names: string[]; editing: Editing }): ReactElement | null {
  if (names.length === 0) return null;
  return (
    <details className="left-out">
      <summary className="quiet">{counted(names.length, 'lot is', 'lots are')} not in the film</summary>
      {names.map((name) => (
        <p key={name}>
          <bdi>{name}</bdi>
          <button
            type="button"
            className="button plain"
            aria-label={`Add ${name} to the film`}
            onClick={() => editing.move(name, null)}
          >
            Add
          </button>
        </p>
      ))}
    </details>
  );
}

/** Each poster may need a decoder, so they are fetched one at a time, and never while the film is playing or loading. */
function usePosters({ controls: { playback } }: Projection, shots: CutShot[]): Map<string, string> {
  const [fetched, setFetched] = useState(new Map<string, string | null>());
  const isIdle = useSyncExternalStore(
    playback.subscribe,
    () => playback.state.direction === 0 && playback.state.presented !== undefined,
  );
  const wanted = shots.flatMap((shot) => {
    if (!shot.lot || !shot.shown.clip) return [];
    return {
      id: shot.id,
      url: versioned(
        lotApi.poster.$url({ param: { lot: shot.lot.key }, query: { take: takeShown(shot) } }).href,
        shot.shown.clip.version,
      ),
    };
  });
  const next = isIdle ? wanted.find(({ url }) => !fetched.has(url))?.url : undefined;
  useEffect(() => {
    if (next === undefined) return undefined;
    const stopping = new AbortController();
    const keep = (src: string | null): void => setFetched((all) => new Map(all).set(next, src));
    fetch(next, { signal: stopping.signal })
      .then(async (response) => keep(response.ok ? URL.createObjectURL(await response.blob()) : null))
      .catch(() => stopping.signal.aborted || keep(null));
    return () => stopping.abort();
  }, [next]);
  const release = useEffectEvent(() => {
    for (const src of fetched.values()) if (src) URL.revokeObjectURL(src);
  });
  useEffect(() => () => release(), []);
  return new Map(
    wanted.flatMap(({ id, url }) => {
      const src = fetched.get(url);
      return src ? [[id, src]] : [];
    }),
  );
}

/** Alt with ↑ or ↓ moves the shot that is on the screen. */
function useShiftKeys({ programme, shot }: Projection, editing: Editing | null): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (
      !editing ||
      !by ||
      !event.altKey ||
      (event.target as Element).matches('dialog *, select, :read-write')
    )
      return;
    event.preventDefault();
    editing.shift(programme.shots, shot, by);
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
