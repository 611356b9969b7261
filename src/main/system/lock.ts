// The system's own lock on an open file. It is the kind that Python's fcntl.flock respects, and it is
// freed when its holder dies.
import { type FileHandle, mkdir, open } from 'node:fs/promises';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { getSystemErrorName } from 'node:util';
import koffi from 'koffi';
import { Refusal } from '../../common/refusal.ts';
import { sha256 } from './hash.ts';
import { homePath } from './places.ts';

export type LockMode = 'shared' | 'exclusive';

interface Locks {
  /** Returns at once: false when someone else holds the lock. */
  tryLock(fd: number, mode: LockMode, name: string): boolean;
  unlock(fd: number): void;
}

export const LOCK_WAIT_SECONDS = 60;
const LONGEST_PAUSE_MS = 20;

const locks = process.platform === 'win32' ? windowsLocks() : posixLocks();

const queues = new Map<string, Promise<unknown>>();

/** Runs `task` with the lock held. `name` is what a refusal calls the file. */
export async function withFileLock<T>(
  file: FileHandle,
  mode: LockMode,
  task: () => Promise<T>,
  name: string = 'A file that Sweatbox needs',
): Promise<T> {
  const deadline = performance.now() + LOCK_WAIT_SECONDS * 1000;
  // A blocking call could not be given up, and would tie up a thread that the holder may need.
  for (let tries = 1; !locks.tryLock(file.fd, mode, name); tries++) {
    if (performance.now() > deadline) {
      throw new Refusal(
        `${name} is still locked after ${LOCK_WAIT_SECONDS} seconds. Let the program that is using it finish, then try again.`,
      );
    }
    await sleep(Math.random() * Math.min(tries, LONGEST_PAUSE_MS));
  }
  try {
    return await task();
  } finally {
    locks.unlock(file.fd);
  }
}

function posixLocks(): Locks {
  const [LOCK_SH, LOCK_EX, LOCK_NB, LOCK_UN] = [1, 2, 4, 8];
  const flock = koffi.load(null).func('int flock(int fd, int operation)');
  return {
    tryLock(fd, mode, name): boolean {
      if (flock(fd, (mode === 'shared' ? LOCK_SH : LOCK_EX) | LOCK_NB) === 0) return true;
      const errno = koffi.errno();
      if (errno === constants.errno.EWOULDBLOCK || errno === constants.errno.EINTR) return false;
      throw cannotLock(name, getSystemErrorName(-errno));
    },
    unlock: (fd) => flock(fd, LOCK_UN),
  };
}

function windowsLocks(): Locks {
  const [FAIL_IMMEDIATELY, EXCLUSIVE_LOCK, ERROR_LOCK_VIOLATION, ALL_BYTES] = [1, 2, 33, 0xffffffff];
  const kernel = koffi.load('kernel32.dll');
  const lockFile = kernel.func('int __stdcall LockFileEx(intptr_t, uint32, uint32, uint32, uint32, void *)');
  const unlockFile = kernel.func('int __stdcall UnlockFileEx(intptr_t, uint32, uint32, uint32, void *)');
  const lastError = kernel.func('uint32 __stdcall GetLastError()');
  // Node has its own table of descriptors, so only its own libuv can turn one into a handle.
  const handleOf = koffi.load(null).func('intptr_t uv_get_osfhandle(int fd)');
  const fromStart = (): Buffer => Buffer.alloc(32); // An OVERLAPPED structure with offset 0.
  return {
    tryLock(fd, mode, name): boolean {
      const flags = FAIL_IMMEDIATELY | (mode === 'shared' ? 0 : EXCLUSIVE_LOCK);
      if (lockFile(handleOf(fd), flags, 0, ALL_BYTES, ALL_BYTES, fromStart())) return true;
      const code = lastError();
      if (code === ERROR_LOCK_VIOLATION) return false;
      throw cannotLock(name, `Windows error ${code}`);
    },
    unlock: (fd) => unlockFile(handleOf(fd), 0, ALL_BYTES, ALL_BYTES, fromStart()),
  };
}

function cannotLock(name: string, cause: string): Refusal {
  return new Refusal(`${name} cannot be locked (${cause}). Move it to a disk that supports file locks.`);
}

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
