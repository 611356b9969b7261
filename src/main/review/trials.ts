// What one person is shown: their seats, and those seats' catch trials, in an order of their own.
import { sha256 } from '../system/hash.ts';
import { type Place, requireSealed } from './seats.ts';

/** The order comes from the seats' secrets, so it is the same at every visit and nobody can foresee it. */
export async function trialsOf(places: Place[]): Promise<Place[]> {
  const drawn = await Promise.all(
    places.map(async (place) => ({ place, ticket: sha256(`order:${(await requireSealed(place)).secret}`) })),
  );
  return drawn.sort((a, b) => a.ticket.localeCompare(b.ticket)).map(({ place }) => place);
}
