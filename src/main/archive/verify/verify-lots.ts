// What a bag's lots say of themselves, beyond what its manifests do.

import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Problem } from '../../../common/api.ts';
import type { BagContents, BaggedLot } from '../../../common/formats/bag-contents.ts';
import { findLots } from '../../catalog/find-lots.ts';
import { Reading } from '../../catalog/reading.ts';
import { readHistory } from '../../lots/history.ts';
import { ledgerFile } from '../../lots/lot.ts';
import { PAYLOAD } from '../../system/bags.ts';
import { portablePath } from '../../system/folders.ts';
import { readContents } from '../bag/contents.ts';
import type { Manifest } from '../bag/manifest.ts';
import { inPayload, keyOf } from '../bag/names.ts';
import type { Bag } from '../bag/open.ts';
import type { Found } from '../files/read-files.ts';
import { lotChecker } from './check-lots.ts';

type Holdings = Pick<BagContents, 'lots' | 'empty_folders'>;

export interface VerifiedLots extends Holdings {
  /** Named from the top of the bag. */
  problems: Problem[];
  warnings: string[];
}

/** A manifest whose signature holds, and the key that made it. */
export interface Voucher {
  manifest: Manifest;
  key: string;
}

export async function verifyLots(
  bag: Bag,
  hashing: Promise<Found>,
  voucher: Voucher | null,
  signal?: AbortSignal,
): Promise<VerifiedLots> {
  const { lots, empty_folders } =
    (voucher && (await readContents(bag, voucher.manifest))) ?? (await lookForLots(bag));
  const verified: VerifiedLots = { lots, empty_folders, problems: [], warnings: [] };
  const check = lotChecker(bag.folder, hashing);
  const strangers = new Set<string>();
  for (const { path, faults } of lots) {
    signal?.throwIfAborted();
    const { problems, unknown_signers } = await check(spelledOnDisk(bag, path));
    for (const { file, message } of problems) {
      const told = `In ${path || PAYLOAD}: ${message.replaceAll(bag.folder, bag.path)}`;
      if (faults.includes(file)) verified.warnings.push(`${told} It was archived that way.`);
      else verified.problems.push({ file: posix.join(inPayload(path), file), message: told });
    }
    for (const key of unknown_signers) if (key !== voucher?.key) strangers.add(key);
  }
  for (const key of strangers)
    verified.warnings.push(`Sound receipts are signed by another studio, with the key ${key}.`);
  return verified;
}

/** In another tool's bag, an item.json that is not a lot's, or a ledger in another format, is no fault. */
async function lookForLots(bag: Bag): Promise<Holdings> {
  const payload = join(bag.folder, PAYLOAD);
  const lots: BaggedLot[] = [];
  for (const folder of existsSync(payload) ? await findLots(payload, -Infinity) : []) {
    const reading = await Reading.start(folder);
    if (reading.problems.size > 0) continue;
    const { lot } = reading;
    const isForeign = (await reading.attempt(readHistory(lot)))?.fault?.kind === 'other_format';
    const faults = isForeign ? [ledgerFile(lot)] : [];
    lots.push({ path: portablePath(payload, folder), title: lot.item.title, not_found: [], faults });
  }
  return { lots, empty_folders: [] };
}

function spelledOnDisk(bag: Bag, path: string): string {
  const item = bag.files.get(keyOf(inPayload(`${path}/item.json`)));
  return item ? portablePath(PAYLOAD, posix.dirname(item.name)) : path;
}
