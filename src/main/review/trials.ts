// What one person is shown: their seats, and those seats' catch trials, in an order of their own.
import { sha256 } from '../system/hash.ts';
import { type Place, requireSealed } from './seats.ts';
import { readSeal } from './vault.ts';

/** The order comes from the seats' secrets, so it is the same at every visit and nobody can foresee it. */
export async function trialsOf(places: Place[]): Promise<Place[]> {
  const trials = (await Promise.all(places.map(withCatchTrial))).flat();
  const drawn = await Promise.all(
    trials.map(async (place) => ({ place, ticket: sha256(`order:${(await requireSealed(place)).secret}`) })),
  );
  return drawn.sort((a, b) => a.ticket.localeCompare(b.ticket)).map(({ place }) => place);
}

async function withCatchTrial(place: Place): Promise<Place[]> {
  const round = (await readSeal(place.round))?.catch_round;
  return round ? [place, { ...place, round }] : [place];
}
