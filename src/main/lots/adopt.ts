// A round fixes what it shows by hash, so a public lot's working files are first copied in, beside themselves.
import type { Take } from '../../common/formats/take.ts';
import type { Work } from '../../common/work.ts';
import { oneAtATime } from '../system/index.ts';
import { DESIGN_FILE, openDesign, readDesign, storeDesign } from './design.ts';
import type { Hashed, Lot } from './lot.ts';
import { findRecord, nameIn } from './public/checkout.ts';
import { readOffers } from './public/families.ts';
import { openSource, readSource, storeSource } from './source/source.ts';
import { addTake } from './takes/add-take.ts';
import { isOffer, offerDigest, openTake, requireTake } from './takes/known-takes.ts';
import { findTake } from './takes/takes.ts';

/** Their records do not say who drew a revision. */
const AUTHOR = 'Not recorded';

/** The stored take of this name, which is copied in if it was only offered. */
export async function adoptTake(lot: Lot, name: string, work?: Work): Promise<Hashed<Take>> {
  const take = await requireTake(lot, name);
  if (isOffer(take)) {
    const origin = { file: nameIn(lot, take.files[0] as string), sha256: await offerDigest(take) };
    const { path, fps, timing } = await take.prepare();
    const { keys } = (await openTake(lot, take, work)).clip;
    const parent = take.parent ?? undefined;
    await addTake(
      lot,
      { name: take.name, parent, media: path, fps, timing, keys, author: AUTHOR, origin },
      work,
    );
  }
  return (await findTake(lot, take.name)) as Hashed<Take>;
}

export async function adoptFootageAndDoodle(lot: Lot, work: Work = {}): Promise<void> {
  await oneAtATime(lot.path, async () => {
    const offered = (await readSource(lot)) ? null : await (await readOffers(lot)).footage?.();
    // Their records do not say that the footage is loose, so ours must not: that would rule out their masks.
    if (offered) await storeSource(lot, await openSource(offered.path, offered.fps, work), work);
    const doodle = (await readDesign(lot)) ? null : await findRecord(lot, DESIGN_FILE);
    if (doodle) await storeDesign(lot, await openDesign(doodle));
  });
}
