// What will become of each clip in a folder of shots, so that the dialog can say so before anything is made.
import type { LotSummary } from '../../../common/lot.ts';
import { isSameFolderName, nameFromFile } from '../../../common/names.ts';
import { byAge, type FoundClip } from './clips.ts';

export interface ListedClip extends FoundClip {
  /** The user's own word, where the guess was wrong. "again" is a new take, though the lot has one of its name. */
  chosen?: 'take' | 'again' | 'footage' | 'out';
}

export interface Purpose {
  as: 'take' | 'footage' | 'out' | 'had';
  words: string;
}

export interface ShotPlan {
  name: string;
  /** Where the shot has one already. */
  lot: LotSummary | undefined;
  footage: FoundClip | undefined;
  takes: { clip: FoundClip; name: string }[];
  purposes: Map<FoundClip, Purpose>;
}

export const ADDED_ALREADY = 'Added already';

export function planShots(clips: ListedClip[], lots: LotSummary[]): ShotPlan[] {
  const byShot = Map.groupBy(clips, ({ shot }) => shot.trim().normalize().toLowerCase());
  return [...byShot].flatMap(([name, own]) => (name ? planShot(own, lots) : []));
}

function planShot(clips: ListedClip[], lots: LotSummary[]): ShotPlan {
  const name = clips[0]?.shot.trim() ?? '';
  const lot = lots.find((each) => isSameFolderName(each.name, name));
  const plan: ShotPlan = { name, lot, footage: undefined, takes: [], purposes: new Map() };
  const had = lot?.takes ?? [];
  const seen: string[] = [];
  const place = (clip: ListedClip): Purpose => {
    if (clip.chosen === 'out') return { as: 'out', words: 'Left out' };
    if (clip.media.files.every(({ file }) => file.size === 0))
      return { as: 'out', words: 'Left out: it is empty' };
    if (clip.chosen ? clip.chosen === 'footage' : clip.isFootage) {
      if (lot?.cover.has_footage) return { as: 'had', words: 'The shot has footage already' };
      if (plan.footage) return { as: 'out', words: 'Left out: a shot has one footage' };
      plan.footage = clip;
      return { as: 'footage', words: 'Its footage' };
    }
    // "monday/walk.mp4" and "tuesday/walk.mp4" are two takes, and get the same two names at every drop.
    const take = unusedName(
      nameFromFile(clip.media.name),
      clip.chosen === 'again' ? [...seen, ...had] : seen,
    );
    seen.push(take);
    if (had.some((each) => isSameFolderName(each, take))) return { as: 'had', words: ADDED_ALREADY };
    return { as: 'take', words: `Take ${had.length + plan.takes.push({ clip, name: take })}` };
  };
  for (const clip of clips.toSorted(byAge)) plan.purposes.set(clip, place(clip));
  return plan;
}

/** It adds a number, since counting on from "sh010" would name another shot. */
function unusedName(stem: string, used: string[], count = 1): string {
  const name = count === 1 ? stem : `${stem}-${count}`;
  return used.some((each) => isSameFolderName(each, name)) ? unusedName(stem, used, count + 1) : name;
}
