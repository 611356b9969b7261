// The ledger as bytes on a disk (L14).
import { constants, type FileHandle, open, stat } from 'node:fs/promises';
import { Refusal } from '../../common/refusal.ts';
import { type LockMode, nameFile, refuseWriteInBag, withFileLock } from '../system/index.ts';
import { MAX_LINE_BYTES } from './link.ts';

const LF = 0x0a;

/** Runs `task` on the open, locked ledger. A shared lock needs no right to write. */
export async function withLedger<T>(
  path: string,
  mode: LockMode,
  task: (file: FileHandle) => Promise<T>,
): Promise<T> {
  if (!(await stat(path)).isFile()) throw new Refusal(`${path} is not a file. Name the ledger file itself.`);
  if (mode === 'exclusive') refuseWriteInBag(path);
  await using file = await open(path, mode === 'shared' ? constants.O_RDONLY : constants.O_RDWR);
  const locked = async (): Promise<{ result: T } | null> => {
    const [opened, named] = await Promise.all([file.stat({ bigint: true }), stat(path, { bigint: true })]);
    return opened.ino === named.ino ? { result: await task(file) } : null;
  };
  const done = await withFileLock(file, mode, locked, path).catch((error) =>
    Promise.reject(nameFile(error, path)),
  );
  // Git and recovery put a new file in the old one's place, and may have done so while we waited.
  return done ? done.result : withLedger(path, mode, task);
}

/**
 * The bytes from `start` on, in blocks of whole lines. A block without a line end is a torn line, or
 * enough of an overlong one to show that it is. Each block is overwritten by the next.
 */
export async function* readBlocks(file: FileHandle, start: number): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafe(MAX_LINE_BYTES + 1);
  for (let position = start; ; ) {
    const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
    if (bytesRead === 0) return;
    const length = buffer.lastIndexOf(LF, bytesRead - 1) + 1 || bytesRead;
    yield buffer.subarray(0, length);
    position += length;
  }
}

/** Each line of `block`, with its line end. */
export function* ledgerLines(block: Buffer): Generator<Buffer> {
  for (let start = 0; start < block.length; ) {
    const end = block.indexOf(LF, start) + 1 || block.length;
    yield block.subarray(start, end);
    start = end;
  }
}

/** Writes `line` at `end` and syncs it, or else leaves the file as it was. */
export async function appendLine(file: FileHandle, end: number, line: Buffer): Promise<void> {
  try {
    for (let done = 0; done < line.length; ) {
      done += (await file.write(line, done, line.length - done, end + done)).bytesWritten;
    }
    await file.sync();
  } catch (error) {
    await file.truncate(end);
    throw error;
  }
}
