import type { Reference } from '../../../common/formats/source.ts';
import type { Work } from '../../../common/work.ts';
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
import { runInWorker } from '../../system/index.ts';
import { type Glimpses, glimpse } from '../../vision/index.ts';
import { isLack, notApplicable } from '../finding.ts';
import type { OpenTestedTake, Supplier } from '../tested-take.ts';

export const glimpsesPart: Supplier<Glimpses> = {
  depends: async ({ lot, known, alignment }) => ({
    footage: (await readSource(lot))?.sha256 ?? (await hasFootage(lot)),
    reference: await knownReference(lot),
    masks: (await findMasks(lot))?.digest ?? null,
    framing: alignment.source,
    slide: slideOf(alignment, known.name),
  }),
  supply: async (tested, work) => {
    const { lot, take, alignment } = tested;
    const footage = await openFootage(lot, work);
    if (!footage) return notApplicable('The lot has no footage to hold the take against.');
    const drawn = takePicture(take, slideOf(alignment, take.name));
    const source = sourcePicture(footage.clip, alignment.source);
    const pairs = pairedFrames({ role: 'take', ...drawn }, { role: 'source', ...source });
    if (pairs.length === 0) return notApplicable('The take starts after the footage ends.');
    const reference = await knownReference(lot);
    const [glimpses, poses] = await Promise.all([
      glimpse(drawn, source, pairs, work.signal),
      reference === 'matched' ? posesOf(tested, work) : undefined,
    ]);
    return { reference, ...glimpses, poses };
  },
};

/** Derived masks are too rough to reject a take by. */
async function posesOf({ lot, facts, part }: OpenTestedTake, { signal }: Work): Promise<Glimpses['poses']> {
  const performance = (await findMasks(lot)) && (await part('performance'));
  if (!performance || isLack(performance)) return undefined;
  const scene = await part('scene');
  return runInWorker('poses', { take: facts, performance, scene: isLack(scene) ? null : scene }, signal);
}

async function knownReference(lot: Lot): Promise<Reference | null> {
  const record = await readSourceRecord(lot);
  return (
    (record?.reference_assumed ? null : record?.reference) ?? ((await findMasks(lot)) ? 'matched' : null)
  );
}
