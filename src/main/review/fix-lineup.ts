// Fixes by hash what a round will show, and no more than its kind needs.
import type { PinnedTake, RoundKind } from '../../common/formats/round.ts';
import type { Take } from '../../common/formats/take.ts';
import { framesPerSecond } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { KINDS } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import {
  adoptFootageAndDoodle,
  adoptTake,
  type Hashed,
  type Lot,
  openWithKeys,
  pinSoundtrack,
  readAlignment,
  readAnnotations,
  readDesign,
  readSoundtrack,
  readSource,
  refuseHiddenTake,
  requireTake,
  shownParent,
  slideOf,
} from '../lots/index.ts';
import type { Lineup } from '../rounds/index.ts';

/** A phone must hold them all at once. */
const MAX_STILLS = 120;

export interface TakesToShow {
  after: string;
  /** Unset for the after take's parent; null to show the after take alone. */
  before?: string | null;
  /** Critics hear the soundtrack unless this is false. With none, they hear the footage if it is true. */
  sound?: boolean;
}

export async function fixLineup(
  lot: Lot,
  kind: RoundKind,
  request: TakesToShow,
  work?: Work,
): Promise<Lineup> {
  const { companions, picture, needsDoodle } = KINDS[kind];
  const { name, parent } = await requireTake(lot, request.after);
  const wanted = request.before === undefined ? await shownParent(lot, { name, parent }) : request.before;
  for (const take of [name, wanted]) if (take !== null) await refuseHiddenTake(lot, take);
  const beforeName =
    wanted === null || !companions.includes('before') ? null : (await requireTake(lot, wanted)).name;
  if (beforeName === name) {
    throw new Refusal(`"${name}" cannot be compared with itself. Choose another take as the old one.`);
  }
  const keys = picture === 'take' ? undefined : await keysOf(lot, name, kind, work);
  const before = beforeName === null ? null : await adoptTake(lot, beforeName, work);
  const after = await adoptTake(lot, name, work);
  await adoptFootageAndDoodle(lot, work);
  const [alignment, source, design] = await Promise.all([
    readAlignment(lot),
    companions.includes('source') ? readSource(lot) : null,
    companions.includes('design') ? readDesign(lot) : null,
  ]);
  if (needsDoodle && !design) {
    throw new Refusal(`${lot.path} has no doodle to hold the keys against. Add one under About.`, {
      inTerminal: 'Or use "sweatbox lot new LOT --design FILE".',
    });
  }
  const pin = async ({ record: { name }, sha256 }: Hashed<Take>): Promise<PinnedTake> => {
    const { matrix } = await readAnnotations(lot, name);
    return {
      name,
      sha256,
      ...(matrix && { matrix }),
      // A slide lines a take up with others, which some kinds never show.
      slide: companions.includes('source') ? slideOf(alignment, name) : 0,
    };
  };
  // Only a round that asks about the whole performance has sound. In the others, words would give the answer away.
  const track = companions.includes('source') && request.sound !== false ? await readSoundtrack(lot) : null;
  // It keeps time with whichever take starts first, so where it lies says nothing of which is the new one.
  const starts = [after, before].flatMap((take) =>
    take ? slideOf(alignment, take.record.name) / framesPerSecond(take.record.media.fps) : [],
  );
  const soundtrack = track && (await pinSoundtrack(lot, track, Math.min(...starts), work));
  return {
    kind,
    after: await pin(after),
    ...(keys && { keys }),
    before: before && (await pin(before)),
    source: source && {
      sha256: source.sha256,
      identity: source.identity,
      framing: alignment.source,
      sound: !soundtrack && (request.sound ?? false),
    },
    ...(soundtrack && { soundtrack }),
    design: design?.sha256 ?? null,
  };
}

async function keysOf(lot: Lot, name: string, kind: RoundKind, work?: Work): Promise<number[]> {
  const { frames, keys: marked } = (await openWithKeys(lot, name, work)).clip;
  const keys = frames === 1 ? [0] : [...new Set(marked)].filter((key) => key < frames).sort((a, b) => a - b);
  if (keys.length === 0) {
    throw new Refusal(`"${name}" has no keys to show. Mark them on the studio's light table.`, {
      inTerminal: 'Or add the take with --keys 0,8,16.',
    });
  }
  if (KINDS[kind].picture === 'key_stills' && keys.length > MAX_STILLS) {
    throw new Refusal(
      `"${name}" has ${keys.length} keys, and ${MAX_STILLS} is the most shown as stills. Mark fewer.`,
    );
  }
  return keys;
}
