// What a round keeps in the user's own folder, away from the lot: its sides, its seats' secrets, and a
// copy of each verdict as it arrived.
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import intakeSchema from '../../../schemas/intake.schema.json' with { type: 'json' };
import sealSchema from '../../../schemas/seal.schema.json' with { type: 'json' };
import type { ReceivedVerdict } from '../../common/formats/intake.ts';
import type { Seal, SealedSeat, Side } from '../../common/formats/seal.ts';
import type { Verdict } from '../../common/formats/verdict.ts';
import {
  checker,
  formatJson,
  homePath,
  namesInFolder,
  OWNER_ONLY,
  parseJson,
  readJson,
  unlessMissing,
  writeOnce,
} from '../system/index.ts';
import { checkVerdict, RANKING_ID, ROUND_ID } from './records.ts';

const checkSeal = checker<Seal>(sealSchema);
const checkReceived = checker<ReceivedVerdict>(intakeSchema);
const checkRoster = checker<Record<string, string>>({
  type: 'object',
  additionalProperties: { type: 'string' },
});

export const privatePath = (round: string, ...parts: string[]): string => homePath('rounds', round, ...parts);

/** A seat's address, which is no secret. */
export interface SeatAddress {
  round: string;
  seat: string;
}

/** A seat at the end of a round, with its verdicts in the order that they came. */
export interface FilledSeat {
  id: string;
  after_side: Side;
  received: ReceivedVerdict[];
}

const NOTE = /^(s\d+)\.(\d+)$/;

const notePath = ({ round, seat }: SeatAddress, at: Date): string =>
  privatePath(round, 'handed', `${seat}.${at.getTime()}`);
const onScreenPath = ({ round, seat }: SeatAddress): string => privatePath(round, 'on-screen', seat);

export async function writeSeal(round: string, seal: Seal): Promise<void> {
  await writeOnce(privatePath(round, 'seal.json'), formatJson(seal), OWNER_ONLY);
}

/** Null on any machine but the one that opened the round. */
export function readSeal(round: string): Promise<Seal | null> {
  return unlessMissing(readJson(privatePath(round, 'seal.json'), checkSeal));
}

/** The seat that a critic was given: a ranking's for one of its pairs, and otherwise the same. */
export function holderOf({ round, seat }: SeatAddress): SeatAddress {
  const [, ranking, held] = ROUND_ID.exec(round) ?? [];
  return ranking && held ? { round: ranking, seat: held } : { round, seat };
}

export function pairsOfSeat({ round, seat }: SeatAddress, count: number): SeatAddress[] {
  return Array.from({ length: count }, (_, index) => ({
    round: `${round}-${seat}-${index + 1}`,
    seat: 's1',
  }));
}

/** The way back: where a seat's holder gives their verdicts. A pair has its address before it is dealt. */
export async function seatsHeldBy(address: SeatAddress): Promise<SeatAddress[]> {
  const count = RANKING_ID.test(address.round) && (await readSeal(address.round))?.pairs_each;
  return count ? pairsOfSeat(address, count) : [address];
}

/** Keeps each seat, by its id, for the person who is named. */
export async function writeRoster(round: string, names: Record<string, string>): Promise<void> {
  await writeOnce(privatePath(round, 'roster.json'), formatJson(names), OWNER_ONLY);
}

/** Empty for a round whose seats go to whoever comes. */
export async function readRoster(round: string): Promise<Record<string, string>> {
  return (await unlessMissing(readJson(privatePath(round, 'roster.json'), checkRoster))) ?? {};
}

export async function writeReceived(round: string, sent: ReceivedVerdict): Promise<void> {
  await writeOnce(
    privatePath(round, 'verdicts', sent.seat, `${sent.number}.json`),
    formatJson(sent),
    OWNER_ONLY,
  );
}

/** A seat's verdicts, in the order that they came. */
export async function readReceived(round: string, seat: string): Promise<ReceivedVerdict[]> {
  const names = await namesInFolder(privatePath(round, 'verdicts', seat));
  const paths = names
    .filter((name) => /^\d+\.json$/.test(name))
    .map((name) => privatePath(round, 'verdicts', seat, name));
  const received = await Promise.all(paths.map((path) => readJson(path, checkReceived)));
  return received.sort((a, b) => a.number - b.number);
}

export async function noteFirstShown(round: string, seat: string): Promise<void> {
  if (await firstShownAt(round, seat)) return;
  await writeOnce(privatePath(round, 'shown', seat), new Date().toISOString(), OWNER_ONLY);
}

/** When the seat's strip was first fetched, by this machine's clock. */
export async function firstShownAt(round: string, seat: string): Promise<Date | null> {
  const time = await unlessMissing(readFile(privatePath(round, 'shown', seat), 'utf8'));
  return time === null ? null : new Date(time);
}

export function seatLink(round: string, { secret }: SealedSeat): string {
  return `/seat/${round}.${secret}/`;
}

export function verdictOf({ id, base64 }: ReceivedVerdict): Verdict {
  return parseJson(Buffer.from(base64, 'base64'), id, checkVerdict);
}

/**
 * The record of a screen that was handed over. A note is made first and torn up at the verdict, so leaving
 * early by any way, even by quitting, leaves it behind.
 */
export async function noteHanded(address: SeatAddress, at: Date): Promise<void> {
  await writeOnce(notePath(address, at), '', OWNER_ONLY);
}

export function forgetHanded(address: SeatAddress, at: Date): Promise<void> {
  return rm(notePath(address, at), { force: true });
}

/** This one is never torn up: whoever has had the screen may be there when the studio comes back. */
export async function noteOnScreen(address: SeatAddress): Promise<void> {
  await writeOnce(onScreenPath(address), '', OWNER_ONLY);
}

export function wasOnScreen(address: SeatAddress): boolean {
  return existsSync(onScreenPath(address));
}

/** Whether the studio came back while the seat had no verdict. The turn that began at `now` has not ended. */
export async function sawTheStudio({ round, seat }: SeatAddress, now?: Date): Promise<boolean> {
  return (await notesOf(round)).some((note) => note.seat === seat && note.time !== now?.getTime());
}

/** A warning for each time that the studio came back before its critic had answered. */
export async function earlyReturns(round: string): Promise<string[]> {
  const warnings = (await notesOf(round)).map(({ seat, time }) => {
    const when = new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });
    return `The screen was handed to seat ${seat.slice(1)} on ${when}, and the studio was shown before that critic had answered. A later verdict from that seat is not independent.`;
  });
  return [...new Set(warnings)];
}

async function notesOf(round: string): Promise<{ seat: string; time: number }[]> {
  return (await namesInFolder(privatePath(round, 'handed'))).sort().flatMap((name) => {
    const [, seat, time] = NOTE.exec(name) ?? [];
    return seat ? { seat, time: Number(time) } : [];
  });
}
