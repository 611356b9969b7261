import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Work } from '../../../common/work.ts';
import { draftBeside, syncFolder } from '../../system/durable.ts';
import type { Strip } from './build.ts';
import { type Labels, writeLabelled } from './labels.ts';

/** Copies a strip out of the cache. `labels` adds a bar under the panels, which stay where they were. */
export async function saveStrip<Role extends string>(
  strip: Strip<Role>,
  out: string,
  { labels }: { labels?: Labels<Role> } = {},
  work: Work = {},
): Promise<void> {
  const path = resolve(out);
  const draft = draftBeside(path);
  try {
    await mkdir(dirname(path), { recursive: true });
    await using file = await open(draft, 'wx');
    if (labels) await writeLabelled(strip, labels, draft, work);
    else
      await pipeline(createReadStream(strip.path, { highWaterMark: 1 << 20 }), createWriteStream(draft), {
        signal: work.signal,
      });
    await file.sync();
    await rename(draft, path);
    await syncFolder(dirname(path));
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    // The user knows nothing of the draft's name.
    if ((error as NodeJS.ErrnoException).path === draft) Object.assign(error as Error, { path });
    throw error;
  }
}
