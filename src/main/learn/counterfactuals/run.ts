// Puts a take, and cheats made from it, through the guards and the ledger's rules. Nothing is written to the lot.

import type { DecisionStatus } from '../../../common/decision.ts';
import type { Result } from '../../../common/formats/measurements.ts';
import {
  type CaseName,
  CHEATS,
  type Counterfactual,
  type Counterfactuals,
} from '../../../common/learn/counterfactuals.ts';
import { GUARDS, isGuard } from '../../../common/measure/registry.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { type Picture, sourcePicture, takePicture } from '../../lots/panels.ts';
import { readPolicy } from '../../lots/policy.ts';
import { slideOf } from '../../lots/source/alignment.ts';
import { openFootage } from '../../lots/source/source.ts';
import { openTake } from '../../lots/takes/shelf.ts';
import { subjectOf, tryTests } from '../../measure/measure.ts';
import { asEntered } from '../../review/closing/measured.ts';
import { makeCheat } from '../../review/judging/cheats.ts';
import { favourableDecision } from './favourable.ts';

const EXPECTED: Partial<Record<CaseName, DecisionStatus>> = {
  original: 'accepted',
  'missing-playback': 'milestone_needs_review',
};

export async function runCounterfactuals(lot: Lot, name: string, work: Work = {}): Promise<Counterfactuals> {
  const { signal, report } = work;
  const subject = await subjectOf(lot, name);
  const { shelved, alignment } = subject;
  const footage = await openFootage(lot, work);
  if (!footage) {
    throw new Refusal(
      `${lot.path} has no footage, so there is nothing for the guards to hold a cheat against. Add some first.`,
    );
  }
  const source = sourcePicture(footage.clip, alignment.source);
  const take = takePicture(await openTake(lot, shelved, work), slideOf(alignment, shelved.name));
  const constraints = (await readPolicy(lot)).constraints.filter(isGuard);
  const guard = ({ clip, cycle = false, offset = 0 }: Picture): Promise<Result[]> => {
    const slid = { ...alignment, slides: [{ take: take.name, frames: offset }] };
    return tryTests({ ...subject, alignment: slid }, { name: take.name, clip, cycle }, GUARDS, { signal });
  };

  const cheats: Counterfactual[] = [];
  for (const [done, cheat] of CHEATS.entries()) {
    report?.({ label: `Trying the ${cheat} clip`, done, total: CHEATS.length + 1 });
    const picture = await makeCheat(cheat, take, source, { signal });
    cheats.push(caseOf(cheat, await guard(picture), constraints, picture.clip.media.files[0]));
  }
  report?.({ label: 'Trying the take itself', done: CHEATS.length, total: CHEATS.length + 1 });
  const own = await guard(take);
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
