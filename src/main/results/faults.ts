// What held an entry back, under the names that a policy uses. Pure.
import type { StoredInput } from '../../common/decision.ts';
import { type FINDINGS, isFinding, isRoundStep, REPORTED, STEPS } from '../../common/learn/index.ts';
import { findTest } from '../../common/measure/index.ts';
import { type Lot, readHistory, requireTake, takeFinder } from '../lots/index.ts';

export type MeasuredTest = StoredInput['measured_tests'][number];

/** What the public lots' ledgers call the things that their own tests.json gives these ids. */
const OTHER_NAMES = new Map([
  ['planted_contacts', 'M4'],
  ['filled_rig_sam_fit', 'M3'],
  ['mask_fit', 'M3'],
  ['recognition', 'M1'],
  ['recognition_classifier', 'M1'],
  ['trace', 'T1'],
  ['trace_fidelity', 'T1'],
  ['character_trace', 'T1'],
]);
/** They list this among the tests, though it is the critic's step. */
const PLAYBACK_AS_A_TEST = 'independent_normal_speed_playback';
const LONGEST_NAME = 200;

/** True where critics found the take sound, false where they found the fault. */
const JUDGED: Record<keyof typeof FINDINGS, (input: StoredInput) => boolean | 'unknown'> = {
  not_ready: ({ critic }) => (critic.verdict === 'uncertain' ? 'unknown' : critic.verdict === 'bar_met'),
  event_lost: (input) => input.source_event_preserved,
  identity_lost: (input) => input.drawing_identity_preserved,
};

const TAKEN: Record<keyof typeof STEPS, (input: StoredInput) => boolean> = {
  independent_critic: ({ critic }) => critic.independent,
  compared_playback: ({ critic }) => critic.scope.includes('playback') && Boolean(critic.compared_playback),
  source_event: (input) => input.source_event_preserved !== 'unknown',
  drawing_identity: (input) => input.drawing_identity_preserved !== 'unknown',
};

export function faultName(test: MeasuredTest): string {
  const name = test.name.trim().toLowerCase();
  if (name === PLAYBACK_AS_A_TEST) return 'compared_playback';
  const own = findTest(OTHER_NAMES.get(name) ?? name);
  return own && own.group !== 'critics' ? own.id : REPORTED + name.slice(0, LONGEST_NAME).trim();
}

export function resultsOf(input: StoredInput, name: string): MeasuredTest[] {
  return input.measured_tests.filter((test) => faultName(test) === name);
}

/** The tests that failed, and what critics found wrong. */
export function failuresOf(input: StoredInput): string[] {
  const findings = Object.entries(JUDGED).flatMap(([name, judge]) => (judge(input) === false ? name : []));
  const tests = input.measured_tests.filter(({ status }) => status === 'fail').map(faultName);
  return [...new Set([...tests.filter((name) => !isRoundStep(name)), ...findings])];
}

/** Not read from the decision's reasons, since those of a rejection leave out what was missing. */
export function absencesOf(input: StoredInput): string[] {
  const tests = input.measured_tests.filter(({ status, constraint }) => constraint && status === 'unknown');
  const names = [...tests.map(faultName), ...Object.keys(STEPS)];
  return [...new Set(names.filter((name) => lacks(input, name)))];
}

export function lacks(input: StoredInput, step: string): boolean {
  if (!isRoundStep(step)) return resultsOf(input, step).some(({ status }) => status === 'unknown');
  return !TAKEN[step](input) && (step !== 'compared_playback' || input.claims.includes('motion'));
}

/** Silence clears nothing: the entry must show the test passed, or the critics content. */
export function clearsFailure(input: StoredInput, name: string): boolean {
  if (isFinding(name)) return JUDGED[name](input) === true;
  const results = resultsOf(input, name);
  return results.length > 0 && results.every(({ status }) => status === 'pass');
}

export function clearsAbsence(input: StoredInput, step: string): boolean {
  return isRoundStep(step) ? TAKEN[step](input) : resultsOf(input, step).length > 0 && !lacks(input, step);
}

export function isTurnedDown(input: StoredInput): boolean {
  return Object.values(JUDGED).some((judge) => judge(input) === false);
}

/** For those of `names` that Sweatbox cannot run: whether the ledger's last result for the take was a pass. */
export async function reportedPasses(lot: Lot, take: string, names: string[]): Promise<Map<string, boolean>> {
  const wanted = new Set(names.filter((name) => name.startsWith(REPORTED)));
  if (wanted.size === 0) return new Map();
  const { name } = await requireTake(lot, take);
  const takeOf = await takeFinder(lot);
  const results = (await readHistory(lot)).entries
    .filter((entry) => takeOf(entry) === name)
    .flatMap(({ input }) => input.measured_tests)
    .filter((test) => test.status !== 'unknown' && wanted.has(faultName(test)));
  return new Map(results.map((test) => [faultName(test), test.status === 'pass']));
}
