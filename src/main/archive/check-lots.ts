// The chain, the receipts and every cited hash of a lot in a bag, from digests that are known already.
import { join, posix } from 'node:path';
import type { LotCheck } from '../../common/api.ts';
import { checkLot } from '../catalog/check-lot.ts';
import { Reading } from '../catalog/reading.ts';
import { ITEM_FILE, type Lot } from '../lots/lot.ts';
import { checkoutOf } from '../lots/public/checkout.ts';
import { OUR_ALGORITHM } from './manifest.ts';
import { inPayload, keyOf, nameFrom } from './names.ts';
import type { Found } from './read-files.ts';

export type CheckedLot = LotCheck & { lot: Lot };

/** `found` is by names from the top of `bag`, and a lot's `path` starts from the payload. */
export function lotChecker(bag: string, found: Found): (path: string) => Promise<CheckedLot> {
  const hashes = new Map(found.entries().map(([name, digests]) => [keyOf(name), digests[OUR_ALGORITHM]]));
  return async (path) => {
    const reading = await Reading.start(join(bag, inPayload(path)));
    const lot = { ...reading.lot, bag };
    const bases = [lot.path, checkoutOf(lot)].map((base) => nameFrom(bag, base));
    const hashOf = async (file: string): Promise<string | null> =>
      bases.map((base) => hashes.get(keyOf(posix.join(base, file)))).find(Boolean) ?? null;
    const unread = [...reading.problems].map((message) => ({ file: ITEM_FILE, message }));
    if (unread.length > 0) return { lot, ok: false, problems: unread, unknown_signers: [] };
    return { lot, ...(await checkLot(lot, {}, hashOf)) };
  };
}
