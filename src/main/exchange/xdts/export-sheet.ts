// A take as an exposure sheet, with its cels beside it.
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join, parse, relative } from 'node:path';
import type { Exported } from '../../../common/api.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { openMarked } from '../../lots/takes/marks.ts';
import { readSheet } from '../../media/xdts/read-sheet.ts';
import { draftBeside, replaceFile } from '../../system/durable.ts';
import { unlessMissing } from '../../system/errors.ts';
import { sha256, sha256OfFile } from '../../system/hash.ts';
import { destination } from '../destination.ts';
import { flatCels } from './flat-cels.ts';
import { layeredCels } from './layered-cels.ts';
import { formatSheet } from './write-sheet.ts';

export interface ExportedSheet extends Exported {
  take: string;
  frames: number;
  keys: number[];
  /** The path of each. */
  cels: string[];
}

export async function exportSheet(
  lot: Lot,
  name: string,
  output: string,
  work: Work = {},
): Promise<ExportedSheet> {
  const path = destination(output, '.xdts', [lot]);
  const take = await openMarked(lot, name, work);
  const { media, frames, keys, hasSound } = take.clip;
  const draft = draftBeside(path);
  await mkdir(draft, { recursive: true });
  try {
    const { sheet, warnings } = await (media.kind === 'sheet'
      ? layeredCels(take, draft, work)
      : flatCels(take, parse(path).name, draft, work));
    await refuseAnothersWork(path, [sha256(sheet), ...take.clip.hashes]);
    const cels = await moveCels(draft, dirname(path), work);
    // It comes last, so that a sheet never lacks its cels.
    await replaceFile(path, sheet);
    if (hasSound) warnings.push('A sheet has no sound, so the take goes without its own.');
    return { path, take: take.name, frames, keys, cels, warnings };
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** A sheet may be replaced if nothing is lost by it: its hash is among those `kept`, or it is just as Sweatbox wrote it. */
async function refuseAnothersWork(path: string, kept: string[]): Promise<void> {
  const there = await unlessMissing(sha256OfFile(path));
  if (there === null || kept.includes(there)) return;
  if (there === sha256(await readSheet(path).then(formatSheet, () => ''))) return;
  throw new Refusal(`${path} is already there, and is another sheet. Export under another name.`);
}

/** A cel that is already there may have been drawn on since, so none is replaced. */
async function moveCels(draft: string, folder: string, { signal }: Work): Promise<string[]> {
  const moves = (await readdir(draft, { recursive: true, withFileTypes: true }))
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
    .sort()
    .map((from) => ({ from, to: join(folder, relative(draft, from)) }));
  const lacking: typeof moves = [];
  for (const { from, to } of moves) {
    const there = await unlessMissing(sha256OfFile(to, signal));
    if (there === null) lacking.push({ from, to });
    else if (there !== (await sha256OfFile(from, signal)))
      throw new Refusal(`${to} is already there, and is another drawing. Export to an empty folder.`);
  }
  for (const { from, to } of lacking) {
    await mkdir(dirname(to), { recursive: true });
    await rename(from, to);
  }
  return moves.map(({ to }) => to);
}
