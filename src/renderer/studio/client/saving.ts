// The one way that notes, points, keys and holds are saved. A change shows at once and waits in a queue, which is
// kept in the browser and sent again until the lot has it. It names what it was made to, so the server can merge it.
import { notifyManager } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import type { Requests } from '../../../common/formats/requests.ts';
import { follow, isLeavingForCritic, lotApi, UNREACHABLE } from './server.ts';

const RETRY_MS = 2000;
const STORED = 'unsaved/';

type Kind = 'note' | 'points' | 'keys' | 'holds';
type Saved = { [Of in Kind]: Required<Requests[Of extends 'points' ? 'pointsChange' : Of]> };

interface Change<Of extends Kind = Kind> {
  lot: string;
  kind: Of;
  /** The note's id, or the take's name. */
  id: string;
  request: Saved[Of];
  /** The lot may have it already, so it must be sent again as it is and not joined with a later one. */
  isSent?: boolean;
  tab?: string;
  error?: string;
}

/** Oldest first. */
let queue: Change[] = [];
let sending: Promise<void> | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;
const listeners = new Set<() => void>();
const ownKey = STORED + crypto.randomUUID();

export function save<Of extends Kind>(change: Change<Of>): void {
  setQueue(joined([...queue, { ...change, tab: ownKey }]));
  void sendAll();
}

export function useQueue(): Change[] {
  return useSyncExternalStore(subscribe, () => queue);
}

/** The latest unsaved request for each note or take, to be shown in place of what the lot has. */
export function useUnsaved<Of extends Kind>(lot: string, kind: Of): Map<string, Saved[Of]> {
  const own = useQueue().filter((each): each is Change<Of> => each.lot === lot && each.kind === kind);
  return new Map(own.map(({ id, request }) => [id, request]));
}

/** Gives up a change that cannot be saved, and those that were made on top of it. */
export function discard(change: Change): void {
  setQueue(queue.filter((each) => !isSameSubject(each, change)));
}

/** Takes over what other tabs leave unsaved when they are closed or reloaded, which frees their locks. */
export function startSaving(): void {
  void navigator.locks.request(ownKey, () => new Promise(() => {}));
  const watched = new Set<string>();
  const watch = (key: string | null): void => {
    if (!key?.startsWith(STORED) || watched.has(key)) return;
    watched.add(key);
    void navigator.locks.request(key, () => {
      setQueue([...JSON.parse(localStorage.getItem(key) ?? '[]'), ...queue]);
      localStorage.removeItem(key);
      void sendAll();
    });
  };
  ifStorageWorks(() => Object.keys(localStorage).forEach(watch));
  addEventListener('storage', ({ key }) => watch(key));
  // The next studio may have another port, and so no sight of what is stored under this one.
  addEventListener('beforeunload', (event) => {
    if (queue.length > 0 && !isLeavingForCritic()) event.preventDefault();
  });
}

/** Resolves once every change so far has been stored, or has failed again. */
export function sendAll(): Promise<void> {
  sending ??= Promise.resolve().then(sendQueue);
  return sending;
}

async function sendQueue(): Promise<void> {
  clearTimeout(retry);
  // One that fails holds up only the later changes to the same thing.
  const failed: Change[] = [];
  for (;;) {
    const next = queue.find((each) => !failed.some((other) => isSameSubject(each, other)));
    if (!next) break;
    if (!(await send(next))) failed.push(next);
  }
  sending = undefined;
  if (queue.length > 0) retry = setTimeout(sendAll, RETRY_MS);
}

async function send(waiting: Change): Promise<boolean> {
  const change = { ...waiting, isSent: true };
  setQueue(queue.map((each) => (each === waiting ? change : each)));

  try {
    await post(change);
    // The change stays on the screen until the lot that is shown has it. Queries tell the page a moment late.
    await new Promise<void>(notifyManager.schedule);
    setQueue(queue.filter((each) => each !== change));
    return true;
  } catch (thrown) {
    const error = (thrown as Error).message;
    // One that was refused is joined with the next, which may be the undo that makes it acceptable.
    const failed = { ...change, error, isSent: error === UNREACHABLE };
    setQueue(joined(queue.map((each) => (each === change ? failed : each))));
    return false;
  }
}

const POSTS: { [Of in Kind]: (lot: string, json: Saved[Of], id: string) => Promise<unknown> } = {
  note: (lot, json, id) => follow(lotApi.notes[':id'].$post({ param: { lot, id }, json })),
  points: (lot, json) => follow(lotApi.points.$post({ param: { lot }, json })),
  keys: (lot, json) => follow(lotApi.keys.$post({ param: { lot }, json })),
  holds: (lot, json) => follow(lotApi.holds.$post({ param: { lot }, json })),
};

function post<Of extends Kind>({ kind, lot, request, id }: Change<Of>): Promise<unknown> {
  return POSTS[kind](lot, request, id);
}

/** Makes one change of each run that one tab made to one thing. */
function joined(changes: Change[]): Change[] {
  const all: Change[] = [];
  for (const change of changes) {
    const at = all.findLastIndex((each) => isSameSubject(each, change));
    const last = all[at];
    if (!last || last.isSent || change.isSent || last.tab !== change.tab) all.push(change);
    else all[at] = { ...last, request: { ...change.request, base: last.request.base } as Change['request'] };
  }
  return all;
}

function isSameSubject(a: Change, b: Change): boolean {
  return a.lot === b.lot && a.kind === b.kind && a.id === b.id;
}

function setQueue(next: Change[]): void {
  queue = next;
  ifStorageWorks(() =>
    queue.length > 0 ? localStorage.setItem(ownKey, JSON.stringify(queue)) : localStorage.removeItem(ownKey),
  );
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function ifStorageWorks(use: () => void): void {
  try {
    use();
  } catch {
    // Storage that is full or turned off must not stop the saving itself.
  }
}
