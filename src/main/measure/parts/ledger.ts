import { citationsOf, describeFault, type Lot, lotFile, readHistory } from '../../lots/index.ts';
import { hashFiles } from '../../media/index.ts';
import { unlessMissing } from '../../system/index.ts';
import type { LedgerState } from '../specimen.ts';
import type { Supplier } from '../subject.ts';

export default {
  depends: ({ lot }) => ledgerState(lot),
  supply: ({ lot }) => ledgerState(lot),
} satisfies Supplier<LedgerState>;

async function ledgerState(lot: Lot): Promise<LedgerState> {
  const { entries, fault } = await readHistory(lot);
  const faults = fault ? [describeFault(lot, fault)] : [];
  const cited = Map.groupBy(entries.flatMap(citationsOf), ({ file }) => file);
  for (const [file, citations] of cited) {
    const [found] = (await unlessMissing(hashFiles([await lotFile(lot, file)], {}))) ?? [];
    if (citations.some(({ sha256 }) => sha256 !== found))
      faults.push(`${file} ${found ? 'has changed since it was cited' : 'is cited, but missing'}.`);
  }
  return { entries: entries.length, cited: cited.size, faults };
}
