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
import { type Clip, type Picture, picturesOnFrames } from '../../media/index.ts';
import {
  deriveMatte,
  fillMatte,
  lineUp,
  type Masks,
  type Matte,
  type Performance,
  performanceOf,
  readMatte,
} from '../../vision/index.ts';
import { isLack, type Lack, notApplicable, notRun } from '../finding.ts';
import type { OpenTestedTake, Supplier } from '../tested-take.ts';

const LOOSE = notApplicable(
  'The footage is a loose reference, which the drawing need not match. To compare the two, mark the footage as matched.',
);
const NO_SUBJECT: Lack = {
  ...notApplicable(
    'The subject has not been picked out in the footage yet, so there is nothing to compare the take with.',
  ),
  needs: 'masks',
};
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
  depends: async ({ lot, known, alignment }) => ({
    footage: (await readSource(lot))?.sha256 ?? (await hasFootage(lot)),
    masks: (await findMasks(lot))?.digest ?? null,
    reference: (await readSourceRecord(lot))?.reference ?? null,
    framing: alignment.source,
    slide: slideOf(alignment, known.name),
  }),
  supply: async (tested, work) => {
    const { lot } = tested;
    const record = await readSourceRecord(lot);
    if (record?.reference === 'loose') return record.reference_assumed ? NO_SUBJECT : LOOSE;
    const masks = await findMasks(lot);
    const own = masks ? null : await ownMasks(tested, work);
    if (own) return own;
    const found = await footageMatte(tested, work);
    if (isLack(found)) return found;
    const { matte, drawn, source, origin, warnings } = found;
    const isFollowed = masks !== null && 'followed' in masks;
    const doubts = isFollowed ? masks.followed.troubles.filter(({ kind }) => kind === 'doubt') : [];
    const placed = lineUp(matte, drawn, source, doubts);
    return { ...placed, origin, isFollowed, warnings: [...warnings, ...placed.warnings] };
  },
};

/** A loose reference with masks can still be timed against. A take's own masks cannot, as they keep its timing. */
export const performancePart: Supplier<Performance> = {
  depends: masksPart.depends,
  supply: async (tested, work) => {
    const found = await footageMatte(tested, work);
    if (isLack(found)) return found;
    const { matte, drawn, source, origin, warnings } = found;
    const isLoose = (await readSourceRecord(tested.lot))?.reference === 'loose';
    return { ...performanceOf(matte, drawn, source, isLoose), origin, warnings };
  },
};

interface FootageMatte extends Pick<Masks, 'origin' | 'warnings'> {
  matte: Matte;
  drawn: Picture;
  source: Picture;
}

async function footageMatte(
  { lot, take, alignment }: OpenTestedTake,
  work: Work,
): Promise<FootageMatte | Lack> {
  const masks = await findMasks(lot);
  const isMatched = (await readSourceRecord(lot))?.reference === 'matched';
  const footage = (await openFootage(lot, work))?.clip;
  // A checkout may leave the footage out. Its masks are then of the take's size and length.
  const filmed = footage ?? take.clip;
  const drawn = takePicture(take, slideOf(alignment, take.name));
  const source = sourcePicture(filmed, alignment.source);
  if (masks)
    return {
      matte: await givenMatte(lot, masks, filmed, work),
      drawn,
      source,
      origin: 'given',
      warnings: [],
    };
  if (!footage) return NO_FOOTAGE;
  if (!isMatched) return NO_SUBJECT;
  const matte = await deriveMatte(footage, alignment.source.trim, work);
  if (typeof matte === 'string')
    return notRun(`${OBSTACLES[matte]} Click the subject, or add masks to the lot.`, 'masks');
  return { matte, drawn, source, origin: 'derived', warnings: [DERIVED] };
}

export async function givenMatte(lot: Lot, masks: LotMasks, footage: Clip, work: Work): Promise<Matte> {
  const opened = await openLotMasks(lot, masks, footage.frames, work);
  if ('silhouettes' in opened) return opened;
  return Array.isArray(opened) ? fillMatte(opened, masks.digest, footage, work) : readMatte(opened, work);
}

/** A vector shot's masks are drawn with it, so they keep its timing wherever it is slid. */
async function ownMasks({ take, part }: OpenTestedTake, work: Work): Promise<Masks | null> {
  const shot = await part('shot');
  if (isLack(shot) || !shot.masks?.some((polygons) => polygons.length > 0)) return null;
  const { name, clip } = take;
  const drawn = await fillMatte(shot.masks as Drawing[], clip.digest, clip, work);
  const silhouettes = picturesOnFrames(clip).map((picture) => drawn.silhouettes[picture] ?? []);
  const masks = lineUp({ ...drawn, silhouettes }, { name, clip }, { name, clip });
  return { ...masks, origin: 'take', warnings: [OWN_MASKS] };
}
