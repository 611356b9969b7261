// The takes, footage and doodle that a round is about, and the strips that critics see of them.

import type { Design } from '../../../common/formats/design.ts';
import type { PinnedTake, Round } from '../../../common/formats/round.ts';
import type { Side } from '../../../common/formats/seal.ts';
import type { Take } from '../../../common/formats/take.ts';
import { Refusal } from '../../../common/refusal.ts';
import { KINDS } from '../../../common/review/kinds.ts';
import type { BlindRole } from '../../../common/review/watch.ts';
import type { Work } from '../../../common/work.ts';
import { DESIGN_FILE, readDesign } from '../../lots/design/design.ts';
import type { Hashed, Lot } from '../../lots/lot.ts';
import { type Picture, sourcePicture, takePicture } from '../../lots/panels.ts';
import { FOOTAGE_FILE, openFootage, readSource, type Source } from '../../lots/source/source.ts';
import { openTake } from '../../lots/takes/shelf.ts';
import { findTake } from '../../lots/takes/takes.ts';
import { buildStrip, type Strip, type StripInput, type StripRequest } from '../../media/index.ts';
import { wholeTurns } from '../../media/strips/schedule.ts';
import { makeCheat } from './cheats.ts';
import { pictured } from './key-pictures.ts';

export type Pinned = Pick<Round, 'kind' | 'after' | 'keys' | 'before' | 'source' | 'design' | 'twin'> &
  Partial<Pick<Round, 'strip'>>;

export interface Subjects {
  after: Hashed<Take>;
  before: Hashed<Take> | null;
  source: Source | null;
  design: Hashed<Design> | null;
}

interface Pictures {
  after: Picture;
  before: Picture | null;
  source: Picture | null;
}

/** Reads what a round fixed by hash, and refuses whatever has changed since. */
export async function readSubjects(lot: Lot, pins: Pinned): Promise<Subjects> {
  const unchanged = <T extends Hashed<unknown>>(found: T | null, sha256: string, what: string): T => {
    if (found?.sha256 === sha256) return found;
    throw new Refusal(
      `${lot.path}: ${what} has changed or gone since the round opened. Restore it, or cancel the round.`,
    );
  };
  const take = async ({ name, sha256 }: PinnedTake): Promise<Hashed<Take>> =>
    unchanged(await findTake(lot, name), sha256, `the take "${name}"`);
  return {
    after: await take(pins.after),
    before: pins.before && (await take(pins.before)),
    source: pins.source && unchanged(await readSource(lot), pins.source.sha256, FOOTAGE_FILE),
    design: pins.design === null ? null : unchanged(await readDesign(lot), pins.design, DESIGN_FILE),
  };
}

/** Opens the round's media, which refuses any file that is not as it was recorded. */
export async function readPictures(lot: Lot, pins: Pinned, work?: Work): Promise<Pictures> {
  const { after, before, source } = await readSubjects(lot, pins);
  const picture = async ({ record }: Hashed<Take>, { slide }: PinnedTake): Promise<Picture> =>
    takePicture(pictured(await openTake(lot, record, work), KINDS[pins.kind].picture, pins.keys), slide);
  const footage = source && (await openFootage(lot, work));
  return {
    after: await picture(after, pins.after),
    before: before && pins.before && (await picture(before, pins.before)),
    source: footage && pins.source && sourcePicture(footage.clip, pins.source.framing),
  };
}

/**
 * The strip for each side that the after take can be on. Both are always built together: if one were ready
 * and the other not, a critic could tell the sides by the wait.
 */
export async function blindStrips(
  lot: Lot,
  pins: Pinned,
  work?: Work,
): Promise<Record<Side, Strip<BlindRole>>> {
  const requests = await blindRequests(lot, pins, work);
  const A = await buildStrip(requests.A, work);
  return { A, B: pins.before ? await buildStrip(requests.B, work) : A };
}

/** What those strips are built from, and what leads a critic's marks back to the takes. */
export async function blindRequests(
  lot: Lot,
  pins: Pinned,
  work?: Work,
): Promise<Record<Side, StripRequest<BlindRole>>> {
  const { after, before: old, source } = await readPictures(lot, pins, work);
  const before = pins.twin ? await makeCheat(pins.twin, after, source, work) : old;
  const request = (a: Picture, b: Picture | null): StripRequest<BlindRole> => {
    const inputs: StripInput<BlindRole>[] = [{ role: 'A', ...a }];
    if (b) inputs.push({ role: 'B', ...b });
    if (source) inputs.push({ role: 'source', ...source });
    // A cycle that is cut short where the strip loops would look the worse take. A round keeps the length that it opened with.
    const frames = inputs.every(({ cycle }) => cycle)
      ? (pins.strip?.frames ?? wholeTurns(inputs))
      : undefined;
    return { inputs, frames, blind: true, soundFrom: pins.source?.sound ? 'source' : undefined };
  };
  const A = request(after, before);
  return { A, B: before ? request(before, after) : A };
}
