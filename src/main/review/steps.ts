// What a studio's policy requires: gates before a round opens, and steps before it closes. No answer is looked at.

import type { Reveal } from '../../common/formats/reveal.ts';
import type { Round } from '../../common/formats/round.ts';
import {
  describeStep,
  describeTest,
  isRoundStep,
  REPORTED,
  STEPS_LACKING,
} from '../../common/learn/index.ts';
import { Refusal } from '../../common/refusal.ts';
import { appendsEntry, KINDS } from '../../common/review/index.ts';
import { counted, listed } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { type Lot, readHistory, readPolicy, readRecord } from '../lots/index.ts';
import { checkMeasurements, measureTake } from '../measure/index.ts';
import { reportedPasses } from '../results/index.ts';
import {
  type Jury,
  juryOf,
  type Lineup,
  readLineup,
  type SignedVerdict,
  testsFile,
} from '../rounds/index.ts';
import { eventOnRecord } from './entry.ts';

/** Refuses a round that lacks a step, unless there is a reason to go without. Its take has been measured. */
export async function requireSteps(
  lot: Lot,
  round: Round,
  issue: () => Promise<SignedVerdict[]>,
  reason?: string,
): Promise<Reveal['waiver']> {
  const { required_steps } = await readPolicy(lot);
  const signed = required_steps.some(isRoundStep) ? await issue() : [];
  const jury = juryOf(signed, { ...round, models_apart: true });
  const lacking = new Map<string, string>();
  for (const step of required_steps) {
    const remedy = isRoundStep(step)
      ? ((await beyondReach(lot, round, step)) ?? wantOfCritics(round, step, jury))
      : await wantOfResult(lot, round, step);
    if (remedy) lacking.set(step, remedy);
  }
  if (lacking.size === 0) return undefined;
  if (reason?.trim()) return { steps: [...lacking.keys()], reason: reason.trim() };
  const needs = [...lacking].map(([step, remedy]) => `It needs ${describeStep(step)}. ${remedy}`);
  throw new Refusal(
    [STEPS_LACKING, ...needs, 'It is still open. To close it as it is, give a reason to waive that.'].join(
      '\n',
    ),
    { inTerminal: 'Use --waive REASON.' },
  );
}

/** For whoever opens a round: the steps that no critic could supply. */
export async function stepCautions(lot: Lot, lineup: Lineup): Promise<(string | null)[]> {
  const steps = appendsEntry(lineup.kind) ? (await readPolicy(lot)).required_steps : [];
  const caution = async (step: string): Promise<string | null> =>
    (await beyondReach(lot, lineup, step)) &&
    `This studio requires ${describeStep(step)}, which this round cannot give. Closing it will take a waiver.`;
  return Promise.all(steps.map(caution));
}

async function beyondReach(lot: Lot, lineup: Lineup, step: string): Promise<string | null> {
  if (KINDS[lineup.kind].claims.includes('motion')) {
    if (!lineup.source && (step === 'compared_playback' || step === 'source_event'))
      return 'The round shows no footage: cancel it, give the lot footage and open another.';
    return !lineup.before && step === 'compared_playback'
      ? 'The round shows no old take: cancel it, and open one that does.'
      : null;
  }
  if (step !== 'source_event') return null;
  const isSettled = eventOnRecord((await readHistory(lot)).entries, (await readLineup(lot, lineup)).after);
  return isSettled ? null : 'Stills cannot show that: close an A/B round on this take first.';
}

function wantOfCritics({ kind }: Round, step: string, jury: Jury): string | null {
  const { claims, needsFresh } = KINDS[kind];
  if (!claims.includes('motion') && (step === 'compared_playback' || step === 'source_event')) return null;
  const receipts = jury.counted.map(({ receipt }) => receipt);
  const empty = jury.seats - jury.standing.length;
  const anew = 'Cancel the round, and open another for';
  if (step === 'compared_playback') {
    const unwatched = receipts.filter(({ watched }) => watched.length < 3);
    return unwatched.length > 0
      ? `No viewing of all three is logged for ${listed(unwatched.map(({ seat }) => `seat ${seat}`))}. ${anew} critics who watch it on the page.`
      : null;
  }
  const needed = step === 'independent_critic' ? 1 : Math.floor(jury.seats / 2) + 1;
  const short = needed - (jury.independent ? receipts.length : 0);
  if (short <= 0) return null;
  return short <= empty
    ? `Wait for ${counted(short, 'more independent critic')}.`
    : `Too few seats are left for independent critics. ${anew} people who made neither take${needsFresh ? ' and have not seen the lot' : ''}.`;
}

async function wantOfResult(lot: Lot, { id, after }: Round, test: string): Promise<string | null> {
  if (test.startsWith(REPORTED)) {
    const isReported = (await reportedPasses(lot, after.name, [test])).has(test);
    return isReported
      ? null
      : 'Run the tool that measures it, and record an entry on this take with its result.';
  }
  const kept = await readRecord(lot, testsFile(id), checkMeasurements);
  const result = kept?.record.results.find((each) => each.id === test);
  return result?.status === 'not_run'
    ? `${result.summary} The take's tests say how to supply what is lacking.`
    : null;
}

/** Refuses a take that fails a gate, and resolves to a caution for each gate that could not be run. */
export async function passGates(lot: Lot, take: string, work?: Work): Promise<string[]> {
  const { gates } = await readPolicy(lot);
  if (gates.length === 0) return [];
  const results = await measureTake(lot, take, { only: gates, reuse: true }, work);
  const reported = await reportedPasses(lot, take, gates);
  const failures = [
    ...results.flatMap(({ id, status, summary }) =>
      status === 'fail' ? `${describeTest(id)}: ${summary}` : [],
    ),
    ...[...reported].flatMap(([name, passes]) =>
      passes ? [] : `${describeTest(name)}: the ledger reports a failure.`,
    ),
  ];
  if (failures.length > 0) {
    throw new Refusal(
      `No round opens on "${take}", since it fails a test that must pass first. ${failures.join(' ')} Mend that in a new take, or lift the rule in the studio's Settings.`,
    );
  }
  return results.flatMap(({ id, status, summary }) =>
    status === 'not_run'
      ? `The gate ${describeTest(id)} was not run, and the take cannot be accepted until it is. ${summary}`
      : [],
  );
}
