// The takes, footage and doodle that a round is about, and the strips that critics see of them.

import type { Design } from '../../common/formats/design.ts';
import type { PinnedTake, Round } from '../../common/formats/round.ts';
import type { Side } from '../../common/formats/seal.ts';
import type { Take } from '../../common/formats/take.ts';
import { Refusal } from '../../common/refusal.ts';
import { type BlindRole, KINDS, type Kind } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import {
  DESIGN_FILE,
  FOOTAGE_FILE,
  findTake,
  type Hashed,
  type Lot,
  lotAsCited,
  type OpenTake,
  openFootage,
  openTake,
  pinnedSoundtrack,
  readDesign,
  readSource,
  type Source,
  soundtrackSource,
  sourcePicture,
  takePicture,
} from '../lots/index.ts';
import {
  buildStrip,
  coveredExtent,
  type Picture,
  planStrip,
  retimed,
  type Strip,
  type StripInput,
  type StripRequest,
  stripWarnings,
  withMatrix,
} from '../media/index.ts';
import { makeCheat } from './cheats.ts';

export type Lineup = Pick<
  Round,
  'kind' | 'after' | 'keys' | 'before' | 'source' | 'soundtrack' | 'design' | 'twin'
> &
  Partial<Pick<Round, 'strip'>>;

export interface LineupRecords {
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
export async function readLineup(lot: Lot, lineup: Lineup): Promise<LineupRecords> {
  const unchanged = <T extends Hashed<unknown>>(found: T | null, sha256: string, what: string): T => {
    if (found?.sha256 === sha256) return found;
    throw new Refusal(
      `${lot.path}: ${what} has changed or gone since the round opened. Restore it, or cancel the round.`,
    );
  };
  const take = async ({ name, sha256 }: PinnedTake): Promise<Hashed<Take>> =>
    unchanged(await findTake(lot, name), sha256, `the take "${name}"`);
  return {
    after: await take(lineup.after),
    before: lineup.before && (await take(lineup.before)),
    source:
      lineup.source &&
      unchanged(await readSource(await withFootage(lot, lineup)), lineup.source.sha256, FOOTAGE_FILE),
    design:
      lineup.design === null
        ? null
        : unchanged(
            await readDesign(await lotAsCited(lot, { file: DESIGN_FILE, sha256: lineup.design })),
            lineup.design,
            DESIGN_FILE,
          ),
  };
}

/** The footage that a round showed may have been replaced since. */
async function withFootage(lot: Lot, { source }: Lineup): Promise<Lot> {
  return source ? lotAsCited(lot, { file: FOOTAGE_FILE, sha256: source.sha256 }) : lot;
}

/** Opens the round's media, which refuses any file that is not as it was recorded. */
export async function readPictures(lot: Lot, lineup: Lineup, work?: Work): Promise<Pictures> {
  const { after, before, source } = await readLineup(lot, lineup);
  const picture = async ({ record }: Hashed<Take>, { slide, matrix }: PinnedTake): Promise<Picture> => {
    const take = await openTake(lot, record.name, work);
    const shown = { ...take, clip: withMatrix(take.clip, matrix) };
    return takePicture(pictured(shown, KINDS[lineup.kind].picture, lineup.keys), slide);
  };
  const footage = source && (await openFootage(await withFootage(lot, lineup), work));
  return {
    after: await picture(after, lineup.after),
    before: before && lineup.before && (await picture(before, lineup.before)),
    source: footage && lineup.source && sourcePicture(footage.clip, lineup.source.framing),
  };
}

/**
 * The strip for each side that the after take can be on. Both are always built together: if one were ready
 * and the other not, a critic could tell the sides by the wait.
 */
export async function blindStrips(
  lot: Lot,
  lineup: Lineup,
  work?: Work,
  isCompact?: boolean,
): Promise<Record<Side, Strip<BlindRole>>> {
  const requests = await blindRequests(lot, lineup, work);
  const A = await buildStrip({ ...requests.A, isCompact }, work);
  return { A, B: lineup.before ? await buildStrip({ ...requests.B, isCompact }, work) : A };
}

/** What a round records of its strips. Nothing is decoded. */
export async function stripTerms(
  lot: Lot,
  lineup: Lineup,
  work?: Work,
): Promise<Pick<Round, 'strip' | 'warnings'>> {
  const { A } = await blindRequests(lot, lineup, work);
  const plan = planStrip(A);
  return {
    strip: { fps: plan.fps, ...(A.from && { from: A.from }), frames: plan.frames },
    warnings: stripWarnings(plan),
  };
}

/** What those strips are built from, and what leads a critic's marks back to the takes. */
export async function blindRequests(
  lot: Lot,
  lineup: Lineup,
  work?: Work,
): Promise<Record<Side, StripRequest<BlindRole>>> {
  const { after, before: old, source } = await readPictures(lot, lineup, work);
  const before = lineup.twin ? await makeCheat(lineup.twin, after, source, work) : old;
  const heard = lineup.soundtrack && (await pinnedSoundtrack(lot, lineup.soundtrack));
  const soundtrack = heard && (await soundtrackSource(heard, 0, work));
  const request = (a: Picture, b: Picture | null): StripRequest<BlindRole> => {
    const inputs: StripInput<BlindRole>[] = [{ role: 'A', ...a }];
    if (b) inputs.push({ role: 'B', ...b });
    if (source) inputs.push({ role: 'source', ...source });
    // A round keeps the extent that it opened with.
    const { from, frames } = lineup.strip ?? coveredExtent(inputs);
    return {
      inputs,
      from,
      frames,
      blind: true,
      soundtrack,
      soundFrom: lineup.source?.sound ? 'source' : undefined,
    };
  };
  const A = request(after, before);
  return { A, B: before ? request(before, after) : A };
}

/** A take with its inbetweens left out, so that they are in nothing that a critic receives. */
function pictured(take: OpenTake, picture: Kind['picture'], keys: number[] = []): OpenTake {
  if (picture === 'take') return take;
  const timing = picture === 'key_stills' ? keys : heldTiming(keys, take.clip.frames, take.cycle);
  return { ...take, clip: retimed(take.clip, timing) };
}

/** It opens on the first key. In a cycle, the frames before that belong to the last key's hold. */
export function heldTiming(keys: number[], frames: number, isCycle: boolean): number[] {
  const end = frames + (isCycle ? (keys[0] ?? 0) : 0);
  return keys.flatMap((key, index) => Array<number>((keys[index + 1] ?? end) - key).fill(key));
}

// Makes each cheat as a real movie, in the cache.
