import { mkdir, open } from 'node:fs/promises';
import { sha256 } from '../system/hash.ts';
import { withFileLock } from '../system/lock.ts';
import { homePath } from '../system/places.ts';

const queues = new Map<string, Promise<unknown>>();

/**
 * Runs `task` when no other process on this machine is running one for `subject`: a lot's path or a
 * round's id. The lock files are kept out of the lot, and the system frees a killed holder's lock.
 */
export function oneAtATime<T>(subject: string, task: () => Promise<T>): Promise<T> {
  const locked = async (): Promise<T> => {
    await mkdir(homePath('locks'), { recursive: true });
    await using file = await open(homePath('locks', sha256(subject).slice(0, 16)), 'a+');
    return await withFileLock(file, 'exclusive', task);
  };
  // Within one process, callers queue instead of all polling the lock.
  const turn = (queues.get(subject) ?? Promise.resolve()).then(locked, locked);
  queues.set(subject, turn);
  return turn;
}
