import { REPORTED } from '../../../common/learn/lessons.ts';
import { readHistory } from '../../lots/history.ts';
import type { Lot } from '../../lots/lot.ts';
import { offeredTakes, requireShelved, takeFinder } from '../../lots/takes/shelf.ts';
import { nameOf } from './faults.ts';

/** For those of `names` that Sweatbox cannot run: whether the ledger's last result for the take was a pass. */
export async function reportedPasses(lot: Lot, take: string, names: string[]): Promise<Map<string, boolean>> {
  const wanted = new Set(names.filter((name) => name.startsWith(REPORTED)));
  if (wanted.size === 0) return new Map();
  const { name } = await requireShelved(lot, take);
  const takeOf = await takeFinder(lot, await offeredTakes(lot));
  const results = (await readHistory(lot)).entries
    .filter((entry) => takeOf(entry) === name)
    .flatMap(({ input }) => input.measured_tests)
    .filter((test) => test.status !== 'unknown' && wanted.has(nameOf(test)));
  return new Map(results.map((test) => [nameOf(test), test.status === 'pass']));
}
