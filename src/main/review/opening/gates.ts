// The tests that a studio checks before it spends critics' time on a take.
import { describeTest } from '../../../common/learn/lessons.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { policyPath, readPolicy } from '../../lots/policy.ts';
import { measureTake } from '../../measure/measure.ts';
import { reportedPasses } from '../outcome/reported.ts';

/** Refuses a take that fails a gate, and resolves to a caution for each gate that could not be run. */
export async function passGates(lot: Lot, take: string, work?: Work): Promise<string[]> {
  const { gates } = await readPolicy(lot);
  if (gates.length === 0) return [];
  const results = await measureTake(lot, take, { only: gates, reuse: true }, work);
  const reported = await reportedPasses(lot, take, gates);
  const failures = [
    ...results.flatMap(({ id, status, summary }) =>
      status === 'fail' ? `${describeTest(id)}: ${summary}` : [],
    ),
    ...[...reported].flatMap(([name, passes]) =>
      passes ? [] : `${describeTest(name)}: the ledger reports a failure.`,
    ),
  ];
  if (failures.length > 0) {
    throw new Refusal(
      `No round opens on "${take}", since it fails a gate. ${failures.join(' ')} Mend that in a new take, or change "gates" in ${policyPath(lot)}.`,
    );
  }
  return results.flatMap(({ id, status, summary }) =>
    status === 'not_run'
      ? `The gate ${describeTest(id)} was not run, and the take cannot be accepted until it is. ${summary}`
      : [],
  );
}
