// What a lot holds besides its ledger: takes, footage, a doodle and their rights.

import { glob } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { LedgerEntry } from '../../common/decision.ts';
import type { Design } from '../../common/formats/design.ts';
import type { StoredMedia, Take } from '../../common/formats/take.ts';
import type { SourceFacts } from '../../common/lot.ts';
import { findLots, type Inspection } from '../catalog/index.ts';
import { DEMO_AUTHOR } from '../demo/index.ts';
import {
  asLot,
  type Citation,
  citationsOf,
  FOOTAGE_FILE,
  FOOTAGE_FOLDER,
  findDesign,
  isLoneRecord,
  isRemovedLot,
  type Lot,
  ledgerFile,
  readRemoved,
  readSource,
  readSourceRecord,
  readTake,
  removedAsLot,
  takeMediaFolder,
  takeNames,
} from '../lots/index.ts';
import { bagAround, realPathOf } from '../system/index.ts';
import { citesMadeUp, fileIdentity } from './pairs/identities.ts';

interface Stored {
  media: StoredMedia;
  files: Citation[];
  take?: Take;
}

export interface LotMaterial {
  /** By the file that records it. */
  stored: Map<string, Stored>;
  /** The path of each stored file, by its identity. */
  media: Map<string, string>;
  facts: SourceFacts | null;
  design: Design | null;
  isDemo: boolean;
}

export async function readMaterial(inspection: Inspection): Promise<LotMaterial> {
  const { lot } = inspection;
  const takes = await inspection.each(takeNames(lot), (name) => readTake(lot, name));
  const source = await inspection.attempt(readSource(lot));
  const stored = new Map<string, Stored>(
    takes.map(({ file, record: take }) => [
      file,
      { ...storedIn(takeMediaFolder(take.name), take.media), take },
    ]),
  );
  if (source) stored.set(FOOTAGE_FILE, storedIn(FOOTAGE_FOLDER, source.record.footage));
  for (const { folder } of await inspection.each(readRemoved(lot), async (each) =>
    each.what === 'footage' ? each : null,
  )) {
    const replaced = await inspection.attempt(removedAsLot(lot, folder).then(readSource));
    if (replaced)
      stored.set(
        `${folder}/${FOOTAGE_FILE}`,
        storedIn(`${folder}/${FOOTAGE_FOLDER}`, replaced.record.footage),
      );
  }
  const files = [...stored.values()].flatMap((each) => each.files);
  return {
    stored,
    media: new Map(files.map(({ file, sha256 }) => [fileIdentity(sha256), join(lot.path, file)])),
    facts: await inspection.attempt(readSourceRecord(lot)),
    design: await inspection.attempt(findDesign(lot)),
    isDemo: takes.some(({ record }) => record.author === DEMO_AUTHOR),
  };
}

/** A synthetic lot's takes. Its footage may be real, unless the demo painted it. */
export function madeUpIn({ stored, isDemo }: LotMaterial): string[] {
  return [...stored.values()]
    .filter(({ take }) => take || isDemo)
    .flatMap(({ files }) => files.map(({ sha256 }) => fileIdentity(sha256)));
}

/** It says that it is, or one of its takes is a counterfactual. The lot's other entries are still real. */
export function isMadeUp(entry: LedgerEntry, { stored }: LotMaterial): boolean {
  return citesMadeUp(entry) || citationsOf(entry).some(({ file }) => stored.get(file)?.take?.synthetic);
}

function storedIn(folder: string, media: StoredMedia): Stored {
  return { media, files: media.files.map(({ name, sha256 }) => ({ file: `${folder}/${name}`, sha256 })) };
}

/** Every ledger under a folder. One that a script keeps with no item.json is bare, and its folder stands as a lot. */
export async function findLedgers(folder: string): Promise<{ lots: string[]; bare: Map<string, Lot> }> {
  const lots = (await findLots(folder)).filter((path) => !isLoneRecord(path));
  const bare = new Map<string, Lot>();
  for (const kind of lots.includes(folder) ? [] : ['batch', 'shot']) {
    const file = ledgerFile({ item: { title: '', kind } });
    for (const match of (await Array.fromAsync(glob(`{,*/,*/*/}${file}`, { cwd: folder }))).sort()) {
      const path = resolve(folder, match.slice(0, -file.length));
      const isInReach = realPathOf(path) === path && !isRemovedLot(path) && !bagAround(join(path, file));
      if (isInReach && !lots.includes(path) && !lots.includes(dirname(path)))
        bare.set(path, asLot(path, { title: basename(path), kind }));
    }
  }
  return { lots, bare };
}
