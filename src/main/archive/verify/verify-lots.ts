// What a bag's lots say of themselves, beyond what its manifests do.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { BagContents, BaggedLot } from '../../../common/formats/bag-contents.ts';
import type { LotCheck, Problem } from '../../../common/lot.ts';
import { checkLot, findAllLots, inspectLot } from '../../catalog/index.ts';
import { checkoutOf, ITEM_FILE, type Lot, ledgerFile, readHistory } from '../../lots/index.ts';
import { PAYLOAD, portablePath } from '../../system/index.ts';
import { type Manifest, OUR_ALGORITHM } from '../bag/manifest.ts';
import { inPayload, nameKey } from '../bag/names.ts';
import type { Bag } from '../bag/open.ts';
import { readContents } from '../bag/tag-files.ts';
import type { ReadFiles } from '../files/read-files.ts';

type BaggedLots = Pick<BagContents, 'lots' | 'empty_folders'>;

export interface VerifiedLots extends BaggedLots {
  /** Named from the top of the bag. */
  problems: Problem[];
  warnings: string[];
}

/** A manifest whose signature holds, and the key that made it. */
export interface Voucher {
  manifest: Manifest;
  key: string;
}

export type CheckedLot = LotCheck & { lot: Lot };

export async function verifyLots(
  bag: Bag,
  hashing: Promise<ReadFiles>,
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
    verified.warnings.push(`Sound receipts or approvals are signed by another studio, with the key ${key}.`);
  return verified;
}

/** In another tool's bag, an item.json that is not a lot's, or a ledger in another format, is no fault. */
async function lookForLots(bag: Bag): Promise<BaggedLots> {
  const payload = join(bag.folder, PAYLOAD);
  const lots: BaggedLot[] = [];
  for (const folder of existsSync(payload) ? await findAllLots(payload, -Infinity) : []) {
    const inspection = await inspectLot(folder);
    if (inspection.problems.size > 0) continue;
    const { lot } = inspection;
    const isForeign = (await inspection.attempt(readHistory(lot)))?.fault?.kind === 'other_format';
    const faults = isForeign ? [ledgerFile(lot)] : [];
    lots.push({ path: portablePath(payload, folder), title: lot.item.title, not_found: [], faults });
  }
  return { lots, empty_folders: [] };
}

function spelledOnDisk(bag: Bag, path: string): string {
  const item = bag.files.get(nameKey(inPayload(`${path}/item.json`)));
  return item ? portablePath(PAYLOAD, posix.dirname(item.name)) : path;
}

/**
 * The chain, the receipts and every cited hash of a lot in a bag, with no file hashed a second time.
 * `found` is by names from the top of `bag`, and may still be on its way. A lot's `path` starts from the payload.
 */
export function lotChecker(
  bag: string,
  found: ReadFiles | Promise<ReadFiles>,
): (path: string) => Promise<CheckedLot> {
  let hashes: Map<string, string | undefined> | undefined;
  return async (path) => {
    const inspection = await inspectLot(join(bag, inPayload(path)));
    const lot = { ...inspection.lot, bag };
    const [own, checkout] = [portablePath(bag, lot.path), portablePath(bag, checkoutOf(lot))];
    const hashOf = async (file: string): Promise<string | null> => {
      hashes ??= new Map((await found).entries().map(([name, each]) => [nameKey(name), each[OUR_ALGORITHM]]));
      return (
        hashes.get(nameKey(posix.join(own, file))) ?? hashes.get(nameKey(posix.join(checkout, file))) ?? null
      );
    };
    const unread = [...inspection.problems].map((message) => ({ file: ITEM_FILE, message }));
    if (unread.length > 0) return { lot, ok: false, problems: unread, unknown_signers: [] };
    return { lot, ...(await checkLot(lot, {}, hashOf)) };
  };
}
