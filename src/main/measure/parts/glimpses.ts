import type { Reference } from '../../../common/formats/source.ts';
import {
  findMasks,
  hasFootage,
  type Lot,
  openFootage,
  readSource,
  readSourceRecord,
  slideOf,
  sourcePicture,
  takePicture,
} from '../../lots/index.ts';
import { pairedFrames } from '../../media/index.ts';
import { type Glimpses, glimpse } from '../../vision/index.ts';
import { notApplicable } from '../finding.ts';
import type { Supplier } from '../subject.ts';

export const glimpsesPart: Supplier<Glimpses> = {
  depends: async ({ lot, shelved, alignment }) => ({
    footage: (await readSource(lot))?.sha256 ?? (await hasFootage(lot)),
    reference: await knownReference(lot),
    framing: alignment.source,
    slide: slideOf(alignment, shelved.name),
  }),
  supply: async ({ lot, take, alignment }, work) => {
    const footage = await openFootage(lot, work);
    if (!footage) return notApplicable('The lot has no footage to hold the take against.');
    const drawn = takePicture(take, slideOf(alignment, take.name));
    const source = sourcePicture(footage.clip, alignment.source);
    const pairs = pairedFrames({ role: 'take', ...drawn }, { role: 'source', ...source });
    if (pairs.length === 0) return notApplicable('The take starts after the footage ends.');
    return { reference: await knownReference(lot), ...(await glimpse(drawn, source, pairs, work.signal)) };
  },
};

async function knownReference(lot: Lot): Promise<Reference | null> {
  const record = await readSourceRecord(lot);
  return (
    (record?.reference_assumed ? null : record?.reference) ?? ((await findMasks(lot)) ? 'matched' : null)
  );
}
