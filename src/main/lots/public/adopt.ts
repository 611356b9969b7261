// A round fixes what it shows by hash, so a public lot's working files are first copied in, beside themselves.

import type { Take } from '../../../common/formats/take.ts';
import type { Work } from '../../../common/work.ts';
import { DESIGN_FILE, openDesign, readDesign, storeDesign } from '../design.ts';
import { type Hashed, lockLot } from '../files.ts';
import type { Lot } from '../lot.ts';
import { openSource, readSource, storeSource } from '../source/source.ts';
import { addTake } from '../takes/add-take.ts';
import { requireTake } from '../takes/known-takes.ts';
import { findTake } from '../takes/takes.ts';
import { findRecord, nameIn } from './checkout.ts';
import { readOffers } from './families.ts';
import { offerDigest, offeredTakes, openOffer } from './takes.ts';

/** Their records do not say who drew a revision. */
const AUTHOR = 'Not recorded';

/** The stored take of this name, which is copied in if it still lies in place. */
export async function adoptTake(lot: Lot, given: string, work?: Work): Promise<Hashed<Take>> {
  const { name, record } = await requireTake(lot, given);
  const offer = !record && (await offeredTakes(lot)).find((each) => each.name === name);
  if (offer) {
    const origin = { file: nameIn(lot, offer.files[0] as string), sha256: await offerDigest(offer) };
    const { path, fps, timing } = await offer.prepare();
    const { keys } = (await openOffer(offer, work)).clip;
    const parent = offer.parent ?? undefined;
    await addTake(lot, { name, parent, media: path, fps, timing, keys, author: AUTHOR, origin }, work);
  }
  return (await findTake(lot, name)) as Hashed<Take>;
}

export async function adoptFootageAndDoodle(lot: Lot, work: Work = {}): Promise<void> {
  const footage = (await readSource(lot)) ? null : await (await readOffers(lot)).footage?.();
  const doodle = (await readDesign(lot)) ? null : await findRecord(lot, DESIGN_FILE);
  if (!footage && !doodle) return;
  await lockLot(lot, async (lot) => {
    // Their records do not say that the footage is loose, so ours must not: that would rule out their masks.
    if (footage && !(await readSource(lot)))
      await storeSource(lot, await openSource(footage.path, footage.fps, work), work);
    if (doodle && !(await readDesign(lot))) await storeDesign(lot, await openDesign(doodle));
  });
}
