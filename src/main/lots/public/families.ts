import { isOurs, type Lot } from '../lot.ts';
import { assembled } from './assembled.ts';
import { batch, batchSubject, plannedKeys } from './held-keys.ts';
import { NO_OFFERS, type Offers } from './offer.ts';
import { vectorShot } from './vector-shot.ts';

/** In the order that work passes through them. A lot may belong to several. */
const FAMILIES = [batch, batchSubject, plannedKeys, vectorShot, assembled];

export async function readOffers(lot: Lot): Promise<Offers> {
  if (isOurs(lot)) return NO_OFFERS;
  const found = await Promise.all(FAMILIES.map((family) => family(lot)));
  return {
    takes: found.flatMap(({ takes }) => takes),
    footage: found.findLast(({ footage }) => footage)?.footage ?? null,
  };
}
