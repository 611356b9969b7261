// The chain, the receipts and every cited hash of a lot in a bag, with no file hashed a second time.

import { join, posix } from 'node:path';
import type { LotCheck } from '../../../common/api.ts';
import { checkLot } from '../../catalog/check-lot.ts';
import { Reading } from '../../catalog/reading.ts';
import { ITEM_FILE, type Lot } from '../../lots/lot.ts';
import { checkoutOf } from '../../lots/public/checkout.ts';
import { portablePath } from '../../system/folders.ts';
import { OUR_ALGORITHM } from '../bag/manifest.ts';
import { inPayload, keyOf } from '../bag/names.ts';
import type { Found } from '../files/read-files.ts';

export type CheckedLot = LotCheck & { lot: Lot };

/** `found` is by names from the top of `bag`, and may still be on its way. A lot's `path` starts from the payload. */
export function lotChecker(
  bag: string,
  found: Found | Promise<Found>,
): (path: string) => Promise<CheckedLot> {
  let hashes: Map<string, string | undefined> | undefined;
  return async (path) => {
    const reading = await Reading.start(join(bag, inPayload(path)));
    const lot = { ...reading.lot, bag };
    const [own, checkout] = [portablePath(bag, lot.path), portablePath(bag, checkoutOf(lot))];
    const hashOf = async (file: string): Promise<string | null> => {
      hashes ??= new Map((await found).entries().map(([name, each]) => [keyOf(name), each[OUR_ALGORITHM]]));
      return (
        hashes.get(keyOf(posix.join(own, file))) ?? hashes.get(keyOf(posix.join(checkout, file))) ?? null
      );
    };
    const unread = [...reading.problems].map((message) => ({ file: ITEM_FILE, message }));
    if (unread.length > 0) return { lot, ok: false, problems: unread, unknown_signers: [] };
    return { lot, ...(await checkLot(lot, {}, hashOf)) };
  };
}
