// What was measured of a round's new take, kept as it stood at closing.
import type { StoredInput } from '../../common/decision.ts';
import type { Alignment } from '../../common/formats/alignment.ts';
import type { Round } from '../../common/formats/round.ts';
import { TESTS } from '../../common/registry.ts';
import type { Work } from '../../common/work.ts';
import { cite } from '../lots/citation.ts';
import { type Lot, lotFile, readRecord } from '../lots/lot.ts';
import { readPolicy } from '../lots/policy.ts';
import { measureTake } from '../measure/measure.ts';
import { checkMeasurements, formatResults } from '../measure/store.ts';
import { replaceFile } from '../system/durable.ts';
import { testsFile } from './rounds.ts';

export type Measured = Pick<StoredInput, 'measured_tests' | 'evidence_refs'>;

/** The take's own tests.json changes with its inputs, so the ledger cites this copy. */
export async function keepMeasurements(lot: Lot, { id, after, source }: Round, work?: Work): Promise<void> {
  const { constraints } = await readPolicy(lot);
  // Critics speak through their verdicts, and have by now loaded their page for themselves.
  const only = TESTS.filter(
    (test) => constraints.includes(test.id) || (test.group !== 'critics' && !test.uses.includes('page')),
  ).map((test) => test.id);
  const asJudged: Alignment = {
    format_version: 1,
    source: source?.framing ?? {},
    slides: [{ take: after.name, frames: after.slide }],
  };
  const results = await measureTake(lot, after.name, { only, reuse: true, alignment: asJudged }, work);
  const figures = results.map(({ plot: _, overlay: __, doodles: ___, ...result }) => result);
  await replaceFile(await lotFile(lot, testsFile(id)), formatResults(figures));
}

/** A constraint that was not run is unknown. Any other test that measured nothing is left out. */
export async function readMeasured(lot: Lot, round: string): Promise<Measured> {
  const { constraints } = await readPolicy(lot);
  const kept = await readRecord(lot, testsFile(round), checkMeasurements);
  const measured_tests = TESTS.flatMap(({ id }): Measured['measured_tests'] => {
    const result = kept?.record.results.find((each) => each.id === id);
    const constraint = constraints.includes(id);
    if (result?.status === 'pass' || result?.status === 'fail') {
      return [{ name: id, status: result.status, constraint, value: result.value ?? 0, unit: result.unit }];
    }
    return constraint && result?.status !== 'not_applicable'
      ? [{ name: id, status: 'unknown', constraint }]
      : [];
  });
  return { measured_tests, evidence_refs: kept ? [cite(kept)] : [] };
}
