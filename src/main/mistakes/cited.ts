// What a lot's record depends on, and so must never be destroyed.

import type { Removal } from '../../common/formats/removal.ts';
import { isSameFolderName } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { isUnfinished } from '../../common/review/index.ts';
import {
  approvalNames,
  citationIn,
  DESIGN_FILE,
  type Lot,
  readHistory,
  refsOf,
  soundApprovals,
  TAKES,
  takeFinder,
} from '../lots/index.ts';
import { allRankingStatuses, readRankings } from '../rankings/index.ts';
import { allRoundStatuses, readRounds, roundIds } from '../rounds/index.ts';
import { screenedShotsOf } from '../screening/index.ts';

/** A record that is damaged might cite anything, so while there is one, everything counts as cited. */
export async function isCited(
  lot: Lot,
  { what, name, sha256 }: Pick<Removal, 'what' | 'name' | 'sha256'>,
): Promise<boolean> {
  // A round has a copy of its own.
  if (what === 'soundtrack') return false;
  const { entries, fault } = await readHistory(lot);
  const [approvals, screened] = [await soundApprovals(lot), await screenedShotsOf(lot.path)];
  const rankings = (await readRankings(lot)).map(({ record }) => record);
  if (fault || approvals.length < (await approvalNames(lot)).length) return true;
  if (what === 'lot')
    return [entries, approvals, screened, await roundIds(lot), rankings].some(({ length }) => length > 0);

  const place = what === 'take' ? `${TAKES}/${name}/` : what === 'doodle' ? DESIGN_FILE : 'source';
  const refs = entries.flatMap(refsOf).map(([, ref]) => ref);
  const pinned = (await readRounds(lot)).flatMap(({ record: { after, before, source, design } }) => [
    after.sha256,
    before?.sha256,
    source?.sha256,
    design,
  ]);
  const hashes = [
    ...pinned,
    ...rankings.flatMap(({ takes, source }) => [...takes, source].map((pin) => pin?.sha256)),
    ...approvals.map(({ record }) => record.take_sha256),
    ...refs.map((ref) => citationIn(ref)?.sha256),
  ];
  if (sha256 !== undefined && hashes.includes(sha256)) return true;
  // Scripts cite files by name alone, and files other than a thing's own record.
  const isOfRecord = (ref: string): boolean => /(take|footage|design)\.json#sha256=/.test(ref);
  if (refs.some((ref) => ref.startsWith(place) && !isOfRecord(ref))) return true;
  if (what !== 'take') return false;
  const takeOf = await takeFinder(lot);
  const named = [...entries.map(takeOf), ...screened.flatMap(({ before, after }) => [before, after])];
  return named.some((each) => each !== null && isSameFolderName(each, name));
}

/** With a take's name, only a round or a ranking that shows that take is in the way. */
export async function refuseDuringRound(lot: Lot, take?: string): Promise<void> {
  const open = (await allRoundStatuses(lot))
    .filter(isUnfinished)
    .find(({ before, after }) => take === undefined || take === before || take === after);
  if (open)
    throw new Refusal(
      `Critics are judging "${open.after}" in an open round. Close or cancel the round first.`,
    );
  const rankings = (await allRankingStatuses(lot)).filter(isUnfinished);
  if (rankings.some(({ takes }) => take === undefined || takes.includes(take)))
    throw new Refusal('Critics are judging it in an open ranking. Close or cancel the ranking first.');
}
