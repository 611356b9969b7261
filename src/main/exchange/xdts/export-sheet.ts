// A take as an exposure sheet, with its cels beside it.
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join, parse, relative } from 'node:path';
import type { Exported } from '../../../common/api.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { openMarked } from '../../lots/takes/marks.ts';
import { moveIntoPlace, withDraft } from '../../system/drafts.ts';
import { unlessMissing } from '../../system/errors.ts';
import { approveExport } from '../../system/exports.ts';
import { sha256OfFile } from '../../system/hash.ts';
import { destination } from '../destination.ts';
import { flatCels } from './flat-cels.ts';
import { layeredCels } from './layered-cels.ts';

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
  return withDraft(path, async (draft) => {
    const [draftCels, draftSheet] = [join(draft, 'cels'), join(draft, 'sheet')];
    await mkdir(draftCels, { recursive: true });
    const { sheet, warnings } = await (media.kind === 'sheet'
      ? layeredCels(take, draftCels, work)
      : flatCels(take, parse(path).name, draftCels, work));
    await writeFile(draftSheet, sheet, { flush: true });
    // The sheet that the take was made from is no loss, since the lot has it.
    await approveExport(draftSheet, path, take.clip.hashes);
    const cels = await moveCels(draftCels, dirname(path), work);
    // It comes last, so that a sheet never lacks its cels.
    await moveIntoPlace(draftSheet, path);
    if (hasSound) warnings.push('A sheet has no sound, so the take goes without its own.');
    return { path, take: take.name, frames, keys, cels, warnings };
  });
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
    await moveIntoPlace(from, to);
  }
  return moves.map(({ to }) => to);
}
