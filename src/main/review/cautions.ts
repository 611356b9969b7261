// What whoever opens a round should know about it. Critics never see these.

import type { RoundKind } from '../../common/formats/round.ts';
import type { Expected } from '../../common/formats/seal.ts';
import type { Take } from '../../common/formats/take.ts';
import { appendsEntry, KINDS, withoutSideKeys } from '../../common/review/index.ts';
import { hasWord, wordsIn } from '../grading/index.ts';
import {
  type Lot,
  lineageOf,
  readHistory,
  readSource,
  roundOfEntry,
  sourceRejection,
  takeFinder,
} from '../lots/index.ts';
import { type Lineup, type LineupRecords, readLineup, readRounds, roundOutcome } from '../rounds/index.ts';
import { eventOnRecord } from './entry.ts';
import type { NewRound } from './open.ts';
import { stepCautions } from './steps.ts';

type Caution = string | false | null | undefined;

const CANNOT_ACCEPT = 'so this round can gather opinions but cannot accept the take';

/** Three rounds that have not closed a gap say that the repair is wrong, and a fourth is unlikely to help. */
const ENOUGH_ROUNDS = 3;
/** Critics' words for a gap run long, and the start says what it is. */
const LONGEST_COMPARED = 300;

export async function cautions(
  lot: Lot,
  lineup: Lineup,
  request: NewRound,
  list?: Expected[],
): Promise<string[]> {
  const shown = await readLineup(lot, lineup);
  const { entries } = await readHistory(lot);
  const { claims } = KINDS[lineup.kind];
  return [
    ...(claims.includes('motion')
      ? aboutMotion(lot, shown)
      : [
          claims.length > 0 &&
            !eventOnRecord(entries, shown.after) &&
            'No A/B round has settled whether this take shows what happens in the source, so at best its entry will need review.',
        ]),
    sourceRejection(entries, await readSource(lot)) &&
      "The ledger records that this lot's source was rejected.",
    ...(await stepCautions(lot, lineup)),
    lineup.soundtrack &&
      lineup.before &&
      lineup.before.slide !== lineup.after.slide &&
      'The two takes are slid by different amounts, so the soundtrack is in time with only the one that starts first. Give them the same slide, or open the round without sound.',
    ...aboutRequest(lineup, request),
    ...aboutList(lineup, list),
    await repeatedGap(lot, shown.after.record, lineup.kind, request.gap),
  ].filter((caution) => typeof caution === 'string');
}

function aboutMotion(lot: Lot, { before, source }: LineupRecords): Caution[] {
  return [
    !source &&
      (lot.item.kind === 'batch'
        ? `A batch holds many subjects and has no one source, ${CANNOT_ACCEPT}. Each subject's own lot has its footage.`
        : `The lot has no footage, ${CANNOT_ACCEPT}. An animatic or a blocking pass can serve as footage.`),
    !before && `There is no old take to compare with, ${CANNOT_ACCEPT}.`,
  ];
}

function aboutRequest({ kind }: Lineup, { before, sound, trainEligible, critics }: NewRound): Caution[] {
  const { companions, seats = 1 } = KINDS[kind];
  const round = `A round of kind "${kind}"`;
  return [
    Boolean(before) &&
      !companions.includes('before') &&
      `${round} shows one take, so there is no old take to compare with.`,
    sound && !companions.includes('source') && `${round} is silent.`,
    trainEligible &&
      !appendsEntry(kind) &&
      `${round} makes no ledger entry, so nothing is offered for training.`,
    (critics ?? seats) < seats && `${round} needs ${seats} seats to fill its test.`,
  ];
}

function aboutList({ kind }: Lineup, list: Expected[] = []): Caution[] {
  return [
    list.some(({ accepts }) => accepts.length === 0) &&
      'No action was sealed to mark the answers against, so a person must mark each one after closing.',
    list.length === 1 &&
      KINDS[kind].seals.includes('animals') &&
      'No animal was listed, so only the action is marked.',
  ];
}

/** Over half the words of the shorter are in the other. */
export function isSameGap(a: string, b: string): boolean {
  const [fewer = [], more = []] = [a, b]
    .map((text) => wordsIn(text.slice(0, LONGEST_COMPARED)))
    .sort((x, y) => x.length - y.length);
  const shared = fewer.filter((word) => hasWord(more, word)).length;
  return shared > fewer.length / 2;
}

/** A warning, where three rounds were already for the `declared` gap, or else for one that this line's last entry names. */
async function repeatedGap(lot: Lot, take: Take, kind: RoundKind, declared?: string): Promise<string | null> {
  const named = await gapsNamedInLine(lot, take);
  const inherited = appendsEntry(kind) ? ([...named.values()].at(-1) ?? []) : [];
  const earlier = new Map(named);
  for (const { record } of await readRounds(lot)) {
    if (record.gap && (await roundOutcome(lot, record.id)) === 'closed')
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
  const takeOf = await takeFinder(lot);
  return new Map(
    entries
      .filter((entry) => line.includes(takeOf(entry) ?? ''))
      .map((entry) => [roundOfEntry(entry) ?? entry.id, withoutSideKeys(entry.input.critic.gap).split('\n')]),
  );
}
