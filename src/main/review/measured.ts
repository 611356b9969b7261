// What was measured of a round's new take, kept as it stood at closing.

import type { StoredInput } from '../../common/decision.ts';
import type { Alignment } from '../../common/formats/alignment.ts';
import type { Result } from '../../common/formats/measurements.ts';
import type { Round, RoundKind } from '../../common/formats/round.ts';
import { isGuard, TESTS } from '../../common/measure/index.ts';
import { appendsEntry, KINDS } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import { cite, type Lot, readPolicy, readRecord, saveFile } from '../lots/index.ts';
import { checkMeasurements, formatResults, measureTake } from '../measure/index.ts';
import { type Lineup, testsFile } from '../rounds/index.ts';

type EnteredTests = Pick<StoredInput, 'measured_tests' | 'evidence_refs'>;

/** The guards that are about how a take moves. */
const OF_MOTION = ['G1', 'G2'];

/** The take's own tests.json changes with its inputs, so the ledger cites this copy. */
export async function keepMeasurements(lot: Lot, round: Round, work?: Work): Promise<void> {
  const { constraints } = await readPolicy(lot);
  // Critics speak through their verdicts, and have by now loaded their page for themselves.
  const only = TESTS.filter(
    (test) => constraints.includes(test.id) || (test.group !== 'critics' && !test.uses.includes('page')),
  ).map((test) => test.id);
  const results = await measureTake(
    lot,
    round.after.name,
    { only, reuse: true, alignment: asJudged(round) },
    work,
  );
  const figures = results.map(({ plot: _, overlay: __, doodles: ___, ...result }) => result);
  await saveFile(lot, testsFile(round.id), formatResults(figures));
}

export async function readMeasured(lot: Lot, { id, kind }: Round): Promise<EnteredTests> {
  const kept = await readRecord(lot, testsFile(id), checkMeasurements);
  const results = kept?.record.results ?? [];
  const constraints = await constraintsIn(lot, kind);
  return { measured_tests: asEntered(results, constraints), evidence_refs: kept ? [cite(kept)] : [] };
}

/** A constraint that was not run is unknown. Any other test that measured nothing is left out. */
export function asEntered(results: Result[], constraints: string[]): EnteredTests['measured_tests'] {
  return TESTS.flatMap(({ id }): EnteredTests['measured_tests'] => {
    const result = results.find((each) => each.id === id);
    const constraint = constraints.includes(id);
    if (result?.status === 'pass' || result?.status === 'fail') {
      return [{ name: id, status: result.status, constraint, value: result.value ?? 0, unit: result.unit }];
    }
    return constraint && result?.status !== 'not_applicable'
      ? [{ name: id, status: 'unknown', constraint }]
      : [];
  });
}

/** What closing would find, said before any critic's time is spent. The results are kept, so closing need not wait. */
export async function guardWarnings(lot: Lot, lineup: Lineup, work?: Work): Promise<string[]> {
  if (!appendsEntry(lineup.kind)) return [];
  const only = (await constraintsIn(lot, lineup.kind)).filter(isGuard);
  const results = await measureTake(
    lot,
    lineup.after.name,
    { only, reuse: true, alignment: asJudged(lineup) },
    work,
  );
  return results
    .filter(({ status }) => status === 'fail')
    .map(({ id, summary }) => `The guard ${id} will reject this take, whatever the critics say. ${summary}`);
}

/** A round of stills approves a drawing, so how the take moves cannot block it. */
async function constraintsIn(lot: Lot, kind: RoundKind): Promise<string[]> {
  const { constraints } = await readPolicy(lot);
  return KINDS[kind].claims.includes('motion')
    ? constraints
    : constraints.filter((id) => !OF_MOTION.includes(id));
}

function asJudged({ after, source }: Lineup): Alignment {
  return {
    format_version: 1,
    source: source?.framing ?? {},
    slides: [{ take: after.name, frames: after.slide }],
  };
}
