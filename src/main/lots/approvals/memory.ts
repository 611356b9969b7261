// A chain cannot show that its end was cut off, so the studio remembers where each lot's approvals ended.

import { rm } from 'node:fs/promises';
import type { StoredFile } from '../../../common/formats/take.ts';
import {
  checker,
  formatJson,
  homePath,
  readJson,
  replaceFile,
  sha256,
  unlessMissing,
} from '../../system/index.ts';
import { lockLot } from '../files.ts';
import type { Lot } from '../lot.ts';
import { lastApprovals, soundApprovals } from './records.ts';

const checkSeen = checker<StoredFile[]>({
  type: 'array',
  items: { $ref: 'shared.schema.json#/$defs/storedFile' },
});

export const approvalsMemory = (lot: string): string => homePath('approvals', `${sha256(lot)}.json`);

async function remember(lot: Lot): Promise<StoredFile[]> {
  const seen = (await unlessMissing(readJson(approvalsMemory(lot.path), checkSeen))) ?? [];
  const approvals = await soundApprovals(lot);
  const hashes = new Set(approvals.map(({ sha256 }) => sha256));
  const lost = seen.filter(({ sha256 }) => !hashes.has(sha256));
  const text = formatJson([...lost, ...lastApprovals(approvals)]);
  if (text !== formatJson(seen)) await replaceFile(approvalsMemory(lot.path), text);
  return lost;
}

/** Remembers the last approvals, and gives those seen before that are gone. In an archive, its manifest does this. */
export async function lostApprovals(lot: Lot): Promise<StoredFile[]> {
  return lot.bag ? [] : lockLot(lot, remember, approvalsMemory(lot.path));
}

/** Takes the approvals as they now are, after a change of the user's own such as switching git branch. */
export async function acceptApprovals(lot: Lot): Promise<void> {
  await rm(approvalsMemory(lot.path), { force: true });
  await lostApprovals(lot);
}
