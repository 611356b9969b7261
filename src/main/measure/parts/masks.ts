import type { Drawing } from '../../../common/geometry.ts';
import type { Work } from '../../../common/work.ts';
import {
  findMasks,
  hasFootage,
  type Lot,
  type LotMasks,
  openFootage,
  openLotMasks,
  readSource,
  readSourceRecord,
  slideOf,
  sourcePicture,
  takePicture,
} from '../../lots/index.ts';
import { type Clip, picturesOnFrames } from '../../media/index.ts';
import { deriveMatte, fillMatte, lineUp, type Masks, type Matte, readMatte } from '../../vision/index.ts';
import { isLack, notApplicable, notRun } from '../finding.ts';
import type { OpenSubject, Supplier } from '../subject.ts';

const LOOSE = notApplicable(
  'The footage is a loose reference, which the drawing need not match. To compare the two, add masks to the lot, or mark its footage as matched.',
);
const NO_FOOTAGE = notRun('The lot has no footage to compare the take with. Add some.', 'footage');
const OWN_MASKS =
  "The lot has no masks, so these are the take's own, from its file. Nothing shows that they follow the footage.";
const DERIVED =
  'The lot has no masks, so they were derived: the subject is whatever moves across the still background. Check its outline, or add masks.';
const OBSTACLES = {
  moving_camera:
    "The footage's camera moves, or it is very grainy, so the subject cannot be told from the background.",
  still_subject: 'The subject stays in one place in the footage, so it cannot be told from the background.',
};

export const masksPart: Supplier<Masks> = {
  depends: async ({ lot, shelved, alignment }) => ({
    footage: (await readSource(lot))?.sha256 ?? (await hasFootage(lot)),
    masks: (await findMasks(lot))?.digest ?? null,
    reference: (await readSourceRecord(lot))?.reference ?? null,
    framing: alignment.source,
    slide: slideOf(alignment, shelved.name),
  }),
  supply: async (subject, work) => {
    const { lot, take, alignment } = subject;
    const stated = (await readSourceRecord(lot))?.reference;
    if (stated === 'loose') return LOOSE;
    const masks = await findMasks(lot);
    const own = masks ? null : await ownMasks(subject, work);
    if (own) return own;

    const footage = (await openFootage(lot, work))?.clip;
    const onTake = (matte: Matte, clip: Clip): Omit<Masks, 'origin'> =>
      lineUp(matte, takePicture(take, slideOf(alignment, take.name)), sourcePicture(clip, alignment.source));
    // A checkout may leave the footage out. Its masks are then of the take's size and length.
    const filmed = footage ?? take.clip;
    if (masks) return { ...onTake(await givenMatte(lot, masks, filmed, work), filmed), origin: 'given' };
    if (!footage) return NO_FOOTAGE;
    if (stated !== 'matched') return LOOSE;
    const derived = await deriveMatte(footage, alignment.source.trim, work);
    if (typeof derived === 'string') return notRun(`${OBSTACLES[derived]} Add masks to the lot.`, 'masks');
    const placed = onTake(derived, footage);
    return { ...placed, origin: 'derived', warnings: [DERIVED, ...placed.warnings] };
  },
};

export async function givenMatte(lot: Lot, masks: LotMasks, footage: Clip, work: Work): Promise<Matte> {
  const opened = await openLotMasks(lot, masks, footage.frames, work);
  return Array.isArray(opened) ? fillMatte(opened, masks.digest, footage, work) : readMatte(opened, work);
}

/** A vector shot's masks are drawn with it, so they keep its timing wherever it is slid. */
async function ownMasks({ take, part }: OpenSubject, work: Work): Promise<Masks | null> {
  const shot = await part('shot');
  if (isLack(shot) || !shot.masks?.some((polygons) => polygons.length > 0)) return null;
  const { name, clip } = take;
  const drawn = await fillMatte(shot.masks as Drawing[], clip.digest, clip, work);
  const silhouettes = picturesOnFrames(clip).map((picture) => drawn.silhouettes[picture] ?? []);
  const masks = lineUp({ ...drawn, silhouettes }, { name, clip }, { name, clip });
  return { ...masks, origin: 'take', warnings: [OWN_MASKS] };
}
