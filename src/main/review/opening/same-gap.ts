// Three rounds that have not closed a gap say that the repair is wrong, and a fourth is unlikely to help.

import type { RoundKind } from '../../../common/formats/round.ts';
import type { Take } from '../../../common/formats/take.ts';
import { appendsEntry } from '../../../common/review/kinds.ts';
import { withoutSideKeys } from '../../../common/review/side-key.ts';
import { roundOfEntry } from '../../lots/citation.ts';
import { readHistory } from '../../lots/history.ts';
import type { Lot } from '../../lots/lot.ts';
import { lineageOf, offeredTakes, takeFinder } from '../../lots/takes/shelf.ts';
import { hasWord, wordsIn } from '../marking/words.ts';
import { readReveal, readRounds } from '../rounds.ts';

const ENOUGH_ROUNDS = 3;
/** Critics' words for a gap run long, and the start says what it is. */
const LONGEST_COMPARED = 300;

/** Over half the words of the shorter are in the other. */
export function isSameGap(a: string, b: string): boolean {
  const [fewer = [], more = []] = [a, b]
    .map((text) => wordsIn(text.slice(0, LONGEST_COMPARED)))
    .sort((x, y) => x.length - y.length);
  const shared = fewer.filter((word) => hasWord(more, word)).length;
  return shared > fewer.length / 2;
}

/** A warning, where three rounds were already for the `declared` gap, or else for one that this line's last entry names. */
export async function repeatedGap(
  lot: Lot,
  take: Take,
  kind: RoundKind,
  declared?: string,
): Promise<string | null> {
  const named = await gapsNamedInLine(lot, take);
  const inherited = appendsEntry(kind) ? ([...named.values()].at(-1) ?? []) : [];
  const earlier = new Map(named);
  for (const { record } of await readRounds(lot)) {
    if (record.gap && (await readReveal(lot, record.id))?.record.outcome === 'closed')
      earlier.set(record.id, [record.gap, ...(named.get(record.id) ?? [])]);
  }
  for (const gap of declared?.trim() ? [declared.trim()] : inherited) {
    const rounds = [...earlier.values()].filter((gaps) => gaps.some((other) => isSameGap(gap, other))).length;
    if (rounds >= ENOUGH_ROUNDS)
      return `This is round ${rounds + 1} for the same gap, "${gap.slice(0, LONGEST_COMPARED)}". Try another kind of repair, or go back to the keys or the footage.`;
  }
  return null;
}

/** Each critic's gap, by round, in the entries of a take and its ancestors. Oldest first. */
async function gapsNamedInLine(lot: Lot, take: Take): Promise<Map<string, string[]>> {
  const [{ entries }, line] = await Promise.all([readHistory(lot), lineageOf(lot, take)]);
  const takeOf = await takeFinder(lot, await offeredTakes(lot));
  return new Map(
    entries
      .filter((entry) => line.includes(takeOf(entry) ?? ''))
      .map((entry) => [roundOfEntry(entry) ?? entry.id, withoutSideKeys(entry.input.critic.gap).split('\n')]),
  );
}
