// Whatever Sweatbox writes is first a draft with a hidden name, which says whose it is, and is then renamed.
import { randomBytes } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { lstat, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../common/refusal.ts';
import { isBag, refuseWriteInBag } from './bags.ts';
import { hasCode, nameFile, unlessMissing } from './errors.ts';
import { sha256 } from './hash.ts';

export const DRAFT_PREFIX = '.sweatbox-draft-';

/** A process's number means something only on its own machine, and in its own container there. */
const PROCESSES = '/proc/self/ns/pid';
const MACHINE = sha256(hostname() + (existsSync(PROCESSES) ? readlinkSync(PROCESSES) : '')).slice(0, 6);
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
/** Some five seconds in all. */
const RETRY_PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280, 2560];

/**
 * `use` is given a path that is not there yet, beside `path` and so on its disk. Whatever it leaves there is
 * removed, and its errors name `path`, since the user knows nothing of drafts.
 */
export async function withDraft<T>(path: string, use: (draft: string) => Promise<T>): Promise<T> {
  refuseWriteInBag(path);
  const folder = dirname(path);
  const draft = join(folder, `${DRAFT_PREFIX}${MACHINE}-${process.pid}-${randomBytes(4).toString('hex')}`);
  await mkdir(folder, { recursive: true });
  // Within a draft nothing is another's, and thousands of cels may be written there.
  if (!folder.includes(DRAFT_PREFIX)) await sweepDrafts(folder);
  try {
    return await use(draft);
  } catch (error) {
    const named = (text: string): string => text.replaceAll(draft, () => path);
    const fault = nameFile(error, path) as NodeJS.ErrnoException & { dest?: string };
    if (fault instanceof Refusal) fault.message = named(fault.message);
    for (const field of ['path', 'dest'] as const) if (fault?.[field]) fault[field] = named(fault[field]);
    throw fault;
  } finally {
    await discard(draft);
  }
}

/** The one place that renames. It replaces a file, and fails with EEXIST where another's folder came first. */
export async function moveIntoPlace(from: string, to: string): Promise<void> {
  for (const pause of [...RETRY_PAUSES_MS, null]) {
    try {
      return await rename(from, to);
    } catch (error) {
      // Windows gives these while anything, such as an antivirus, has either file open.
      const mayPass = process.platform === 'win32' && hasCode(error, 'EPERM', 'EACCES', 'EBUSY');
      if (hasCode(error, 'ENOTEMPTY') || (mayPass && (await unlessMissing(lstat(to)))?.isDirectory()))
        throw Object.assign(error as Error, { code: 'EEXIST', path: to });
      if (!mayPass || pause === null) throw error;
      await sleep(pause);
    }
  }
}

/** Removes what killed writers left in `folder`, and in the folders within it down to `depth`. It never fails. */
export async function sweepDrafts(folder: string, depth: number = 0): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(DRAFT_PREFIX)) {
      if (await isAbandoned(path, entry.name)) await discard(path);
    } else if (depth > 0 && entry.isDirectory() && !isBag(path)) await sweepDrafts(path, depth - 1);
  }
}

/** Whether another machine's writer still runs cannot be asked, so its drafts are given a day. */
async function isAbandoned(path: string, name: string): Promise<boolean> {
  const [machine, pid] = name.slice(DRAFT_PREFIX.length).split('-');
  if (machine === MACHINE) return !isRunning(Number(pid));
  const stats = await lstat(path).catch(() => null);
  return stats !== null && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

/** One that cannot be removed now is left to a later sweep, and must not hide how the write itself went. */
function discard(draft: string): Promise<void> {
  return rm(draft, { recursive: true, force: true }).catch(() => {});
}
