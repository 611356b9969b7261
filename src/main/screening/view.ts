// How far a screening has come. A round's votes appear only once it has closed.

import { glob } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { ScreenedShot } from '../../common/formats/screening.ts';
import { SCREENING_SUFFIX } from '../../common/names.ts';
import {
  describeProgress,
  type PersonView,
  type ScreeningState,
  type ScreeningSummary,
  type ScreeningView,
  type ShotView,
} from '../../common/review/index.ts';
import { inNaturalOrder } from '../../common/words.ts';
import { lotKey } from '../catalog/index.ts';
import { snapshotOf } from '../lots/index.ts';
import { roundResults } from '../results/index.ts';
import { roundStatus } from '../rounds/index.ts';
import { viewInvitation } from '../seats/index.ts';
import { portablePath } from '../system/index.ts';
import { attemptEach } from './attempts.ts';
import { fileOf, lotOf, readScreening, type ScreeningAddress } from './record.ts';
import { openedPart, type Seated, seating } from './seating.ts';

type Facts = Omit<ShotView, keyof ScreenedShot | 'problem'> & { filled: string[] };

const NO_FACTS: Facts = {
  key: null,
  state: null,
  seats: 0,
  answered: 0,
  outcome: null,
  warnings: [],
  filled: [],
};

export async function viewScreening(address: ScreeningAddress): Promise<ScreeningView> {
  const screening = await readScreening(address);
  const { record } = screening;
  const read = await attemptEach(record.shots, 'Reading the rounds', (shot) => factsOf(address, shot), {});
  const shots = read.map(({ item, result: { filled: _, ...facts } = NO_FACTS, problem = null }) => ({
    ...item,
    ...facts,
    problem,
  }));
  const viewPerson = async ({ name, places, invitation }: Seated): Promise<PersonView> => ({
    name,
    shots: places.map((place, at) =>
      place ? (read[at]?.result?.filled.includes(place.seat) ? 'answered' : 'waiting') : 'own',
    ),
    invitation: invitation && (await viewInvitation(invitation)),
  });
  const opened = openedPart(screening);
  return {
    name: address.name,
    path: fileOf(address),
    state: opened ? stateOf(shots) : record.opened_at ? 'opening' : 'draft',
    created_at: record.created_at,
    terms: record.terms ?? null,
    shots,
    people: opened ? await Promise.all((await seating(opened)).map(viewPerson)) : [],
  };
}

/** One in a folder within has that folder in its name, as in "class/week-1". */
export async function listScreenings(folder: string): Promise<ScreeningSummary[]> {
  const files = await Array.fromAsync(glob(`{,*/}*${SCREENING_SUFFIX}`, { cwd: folder }));
  const addresses = files.sort(inNaturalOrder).map((file) => ({
    folder: join(folder, dirname(file)),
    name: basename(file, SCREENING_SUFFIX),
  }));
  const views = await attemptEach(addresses, 'Reading the screenings', viewScreening, {});
  return views.map(({ item, result, problem }) => ({
    name: portablePath(folder, join(item.folder, item.name)),
    path: fileOf(item),
    state: result?.state ?? null,
    summary: result ? describeProgress(result) : problem,
  }));
}

async function factsOf(address: ScreeningAddress, shot: ScreenedShot): Promise<Facts> {
  const lot = snapshotOf(await lotOf(address, shot));
  const key = lotKey(lot.path);
  if (!shot.round) return { ...NO_FACTS, key };
  const { state, seats, warnings } = await roundStatus(lot, shot.round);
  const filled = seats.flatMap(({ id, answered }) => (answered ? id : []));
  const results = state === 'closed' ? await roundResults(lot, shot.round) : null;
  const outcome = results && {
    headline: results.headline,
    status: results.status,
    is_vote_only: results.is_vote_only,
  };
  return { key, state, seats: seats.length, answered: filled.length, outcome, warnings, filled };
}

/** A lot that cannot be read does not hold a screening open, unless none can be. */
function stateOf(shots: ShotView[]): ScreeningState {
  const states = shots.flatMap(({ state }) => state ?? []);
  return states.length > 0 && states.every((state) => state === 'closed' || state === 'cancelled')
    ? 'closed'
    : 'open';
}
