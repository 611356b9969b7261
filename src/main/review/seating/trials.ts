// What one person is shown: their seats, and those seats' catch trials, in an order of their own.
import { sha256 } from '../../system/hash.ts';
import { type Place, requireSealed } from '../judging/seats.ts';
import { readIntakes, readSeal } from '../vault.ts';
import { latestInvitationTo } from './invitation-files.ts';

/** The order comes from the seats' secrets, so it is the same at every visit and nobody can foresee it. */
export async function trialsOf(places: Place[]): Promise<Place[]> {
  const trials = (await Promise.all(places.map(withCatchTrial))).flat();
  const drawn = await Promise.all(
    trials.map(async (place) => ({ place, ticket: sha256(`order:${(await requireSealed(place)).secret}`) })),
  );
  return drawn.sort((a, b) => a.ticket.localeCompare(b.ticket)).map(({ place }) => place);
}

/** A catch trial that the seat's last holder answered is left out, or this one would be shown their answers. */
async function withCatchTrial(place: Place): Promise<Place[]> {
  const round = (await readSeal(place.round))?.catch_round;
  if (!round) return [place];
  const [first] = await readIntakes(round, place.seat);
  const since = first && (await latestInvitationTo(place))?.issued_at;
  return since && first.received_at < since ? [place] : [place, { ...place, round }];
}
