// Puts a take, and cheats made from it, through the guards and the ledger's rules. Nothing is written to the lot.

import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import {
  type Decision,
  type DecisionStatus,
  decide,
  type StoredInput,
  withDefaults,
} from '../../common/decision.ts';
import type { Result } from '../../common/formats/measurements.ts';
import {
  type CaseName,
  CHEATS,
  type Cheat,
  type Counterfactual,
  type Counterfactuals,
} from '../../common/learn/index.ts';
import { GUARDS, isGuard, type TestEntry } from '../../common/measure/index.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import {
  type Lot,
  openFootage,
  readPolicy,
  slideOf,
  snapshotOf,
  sourcePicture,
  takePicture,
} from '../lots/index.ts';
import { subjectOf, tryTests } from '../measure/index.ts';
import type { Picture } from '../media/index.ts';
import { asEntered } from '../review/index.ts';
import { makeCheat } from '../rounds/index.ts';
import { exportFile, isInside, realPathOfPlanned } from '../system/index.ts';

const EXPECTED: Partial<Record<CaseName, DecisionStatus>> = {
  original: 'accepted',
  'missing-playback': 'milestone_needs_review',
};

const ASSUMED = 'assumed:counterfactual';

/** A take, the making of cheats from it, and the measuring of any picture in its place. */
interface CheatBench {
  take: Picture;
  make: (cheat: Cheat) => Promise<Picture>;
  measure: (picture: Picture, tests: readonly TestEntry[]) => Promise<Result[]>;
}

export async function cheatBench(lot: Lot, name: string, work: Work): Promise<CheatBench> {
  const { signal } = work;
  const tested = await subjectOf(lot, name);
  const { known, alignment } = tested;
  const footage = await openFootage(lot, work);
  if (!footage) {
    throw new Refusal(
      `${lot.path} has no footage, so there is nothing for the guards to hold a cheat against. Add some first.`,
    );
  }
  const source = sourcePicture(footage.clip, alignment.source);
  const take = takePicture(await known.open(work), slideOf(alignment, known.name));
  return {
    take,
    make: (cheat) => makeCheat(cheat, take, source, { signal }),
    measure: ({ clip, cycle = false, offset = 0 }, tests) => {
      const slid = { ...alignment, slides: [{ take: take.name, frames: offset }] };
      return tryTests({ ...tested, alignment: slid }, { name: take.name, clip, cycle }, tests, { signal });
    },
  };
}

export async function runCounterfactuals(
  given: Lot,
  name: string,
  work: Work = {},
): Promise<Counterfactuals> {
  const lot = snapshotOf(given);
  const { report } = work;
  const { take, make, measure } = await cheatBench(lot, name, work);
  const constraints = (await readPolicy(lot)).constraints.filter(isGuard);
  const cheats: Counterfactual[] = [];
  for (const [done, cheat] of CHEATS.entries()) {
    report?.({ label: `Trying the ${cheat} clip`, done, total: CHEATS.length + 1 });
    const picture = await make(cheat);
    cheats.push(caseOf(cheat, await measure(picture, GUARDS), constraints, picture.clip.media.files[0]));
  }
  report?.({ label: 'Trying the take itself', done: CHEATS.length, total: CHEATS.length + 1 });
  const own = await measure(take, GUARDS);
  return {
    take: take.name,
    cases: [caseOf('original', own, constraints), ...cheats, caseOf('missing-playback', own, constraints)],
  };
}

function caseOf(name: CaseName, results: Result[], constraints: string[], clip?: string): Counterfactual {
  const hasWatched = name !== 'missing-playback';
  const { status, reasons } = favourableDecision(asEntered(results, constraints), { hasWatched });
  return {
    name,
    status,
    reasons,
    expected: EXPECTED[name] ?? 'rejected',
    guards: results.map(({ id, status, value, unit, bar, summary }) => ({
      id,
      status,
      value,
      unit,
      bar,
      summary,
    })),
    clip: clip ?? null,
  };
}

/** The ledger's decision on a take whose critic says all that its author could wish. */
function favourableDecision(
  measured_tests: StoredInput['measured_tests'],
  { hasWatched }: { hasWatched: boolean },
): Decision {
  return decide(
    withDefaults({
      revision: ASSUMED,
      parent: null,
      action: { type: 'redraw_key' },
      observation_refs: [ASSUMED],
      evidence_refs: [ASSUMED],
      before_refs: [ASSUMED],
      after_refs: [ASSUMED],
      source: { identity: ASSUMED, interval: { start: 0, end: 1, unit: 'frames' } },
      measured_tests,
      source_event_preserved: true,
      drawing_identity_preserved: true,
      critic: {
        scope: hasWatched ? ['drawing', 'playback', 'source_comparison'] : ['drawing'],
        verdict: 'bar_met',
        gap: '',
        protected_strengths: [],
        independent: true,
        ...(hasWatched && {
          compared_playback: { before_ref: ASSUMED, after_ref: ASSUMED, source_ref: ASSUMED },
        }),
      },
    }),
  );
}

/** Runs them, and copies each cheat's movie out of the cache, as TAKE.CHEAT.mp4. */
export async function saveCounterfactuals(
  lot: Lot,
  take: string,
  folder: string,
  work: Work = {},
): Promise<Counterfactuals> {
  if (isInside(lot.path, realPathOfPlanned(resolve(folder))))
    throw new Refusal(
      `${folder} is in the lot, where a cheat could be taken for real work. Save to another folder.`,
    );
  const found = await runCounterfactuals(lot, take, work);
  for (const each of found.cases) {
    if (each.clip === null) continue;
    const path = resolve(folder, `${found.take}.${each.name}.mp4`);
    await exportFile(path, createReadStream(each.clip), { signal: work.signal });
    each.clip = path;
  }
  return found;
}
