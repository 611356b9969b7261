// What a bag's lots say of themselves, beyond what its manifests do.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { BagContents, BaggedLot } from '../../common/formats/bag-contents.ts';
import type { Work } from '../../common/work.ts';
import { findLots } from '../catalog/find-lots.ts';
import { Reading } from '../catalog/reading.ts';
import { readHistory } from '../lots/history.ts';
import { ledgerFile } from '../lots/lot.ts';
import { PAYLOAD } from '../system/bags.ts';
import type { Bag } from './bag.ts';
import { lotChecker } from './check-lots.ts';
import { CONTENTS_FILE, readContents } from './contents.ts';
import type { Findings } from './findings.ts';
import { inPayload, keyOf, nameFrom } from './names.ts';
import type { Found } from './read-files.ts';

export type Holdings = Pick<BagContents, 'lots' | 'empty_folders'>;

/** `signer` is the key of a signature that holds. Only then is the bag's own account of its lots believed. */
export async function verifyLots(
  bag: Bag,
  found: Found,
  signer: string | null,
  findings: Findings,
  { signal, report }: Work,
): Promise<Holdings> {
  const isVouched = signer !== null && !findings.problems.some(({ file }) => file === CONTENTS_FILE);
  const holdings = isVouched ? await readContents(bag) : await lookForLots(bag);
  const check = lotChecker(bag.folder, found);
  const strangers = new Set<string>();
  for (const [done, { path, faults }] of holdings.lots.entries()) {
    signal?.throwIfAborted();
    report?.({ label: 'Checking the records', done, total: holdings.lots.length });
    const { problems, unknown_signers } = await check(spelledOnDisk(bag, path));
    for (const { file, message } of problems) {
      const told = `In ${path || PAYLOAD}: ${message.replaceAll(bag.folder, bag.path)}`;
      if (faults.includes(file)) findings.warnings.push(`${told} It was archived that way.`);
      else findings.explain(posix.join(inPayload(path), file), told);
    }
    for (const key of unknown_signers) if (key !== signer) strangers.add(key);
  }
  for (const key of strangers)
    findings.warnings.push(`Sound receipts are signed by another studio, with the key ${key}.`);
  return holdings;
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
    lots.push({ path: nameFrom(payload, folder), title: lot.item.title, not_found: [], faults });
  }
  return {
    lots,
    empty_folders: bag.folders.flatMap((name) =>
      name.startsWith(inPayload('')) ? nameFrom(PAYLOAD, name) : [],
    ),
  };
}

function spelledOnDisk(bag: Bag, path: string): string {
  const item = bag.files.get(keyOf(inPayload(`${path}/item.json`)));
  return item ? nameFrom(PAYLOAD, posix.dirname(item.name)) : path;
}
