import { Refusal } from '../../common/refusal.ts';

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  ENOTDIR: 'part of that path is a file, not a folder. Check the path.',
  EISDIR: 'that is a folder, where a file is needed.',
  EEXIST: 'something of that name is in the way. Choose another name.',
  ELOOP: 'its links lead in a circle. Check the path.',
  ENAMETOOLONG: 'the name is too long. Choose a shorter one.',
  EACCES: 'permission was denied. Check who may read and write it.',
  EPERM: 'permission was denied. Check who may read and write it.',
  EBUSY: 'it is in use by another program. Close it there and try again.',
  EROFS: 'the disk is read-only. Work on a copy on another disk.',
  ENOSPC: 'the disk is full. Free some space and try again.',
  EDQUOT: 'the disk quota is used up. Free some space and try again.',
  EFBIG: 'the file would grow past what this disk allows.',
};

/** Of a copy or a rename, these are about where it was going. */
const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG'];

export function hasCode(error: unknown, ...codes: string[]): error is NodeJS.ErrnoException {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** What to tell the user about an error that they can mend, or null when the error is a bug. */
export function userMessage(error: unknown): string | null {
  if (error instanceof Refusal) return error.message;
  if (!hasCode(error, ...Object.keys(SYSTEM_CAUSES))) return null;
  const { path, dest } = error as { path?: string; dest?: string };
  const file = isOutOfRoom(error) ? (dest ?? path) : path;
  return `${file ?? 'A file could not be used'}: ${SYSTEM_CAUSES[String(error.code)]}`;
}

/** The same, with what only the command line adds. */
export function terminalMessage(error: unknown): string | null {
  if (error instanceof Refusal && error.inTerminal) return `${error.message} ${error.inTerminal}`;
  return userMessage(error);
}

/** For work that goes on past what the user can mend, but not past a bug. */
export function messageOrThrow(error: unknown): string {
  const message = userMessage(error);
  if (message === null) throw error;
  return message;
}

export function isOutOfRoom(error: unknown): boolean {
  return hasCode(error, ...NO_ROOM);
}

/** The system's errors from an open file do not say which file, and so not which disk. */
export function nameFile(error: unknown, path: string): unknown {
  if (error instanceof Error && 'syscall' in error) (error as NodeJS.ErrnoException).path ??= path;
  return error;
}

/** Resolves to null where the file or folder that `reading` wants is not there. */
export async function unlessMissing<T>(reading: Promise<T>): Promise<T | null> {
  try {
    return await reading;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return null;
    throw error;
  }
}

/** Resolves to null where a file cannot be read, for work that can go on without it. */
export function unlessRefused<T>(task: Promise<T>): Promise<T | null> {
  return task.catch((error: unknown) => {
    if (error instanceof Refusal) return null;
    throw error;
  });
}
