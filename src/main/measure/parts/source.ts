import { isOurs, type Lot, readSourceRecord } from '../../lots/index.ts';
import { notRun } from '../finding.ts';
import type { SourceOnRecord } from '../specimen.ts';
import type { Supplier } from '../subject.ts';

export default {
  depends: async ({ lot }) => [await readRecord(lot)],
  supply: async ({ lot }) =>
    (await readRecord(lot)) ?? notRun('The lot has no record of any footage.', 'footage'),
} satisfies Supplier<SourceOnRecord>;

async function readRecord(lot: Lot): Promise<SourceOnRecord | null> {
  const facts = await readSourceRecord(lot);
  return facts && { facts, isUnfilled: isOurs(lot) && !facts.source_id && !facts.url && !facts.rights };
}
