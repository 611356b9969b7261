// The ledger's decisions and a round's outcome, in plain words.

import type { Decision, DecisionStatus } from '../decision.ts';
import type { FreshnessReason, IndependenceReason, Receipt } from '../formats/receipt.ts';
import type { RoundKind } from '../formats/round.ts';
import { findTest } from '../measure/index.ts';
import { counted, firstFew, listed } from '../words.ts';
import { KINDS } from './kinds.ts';

export interface Explanation {
  reason: string;
  text: string;
  /** What would clear it. */
  remedy: string;
}

export interface Votes {
  after: number;
  before: number;
  same: number;
}

export function countVotes(opinions: { preferred: keyof Votes | null }[]): Votes {
  const votes = { after: 0, before: 0, same: 0 };
  for (const { preferred } of opinions) if (preferred) votes[preferred]++;
  return votes;
}

export const STATUS_WORDS: Record<DecisionStatus, string> = {
  accepted: 'Accepted',
  milestone_needs_review: 'Needs review',
  rejected: 'Rejected',
};

export const PREFERENCE_WORDS: Record<keyof Votes, string> = {
  after: 'Preferred the new take',
  before: 'Preferred the old take',
  same: 'Saw no difference',
};

export const QUESTION_WORDS = { ready: 'Ready', event: 'Shows what happens', identity: 'Same character' };

export const VOTE_ONLY =
  'A panel can accept a take only beside footage and an older take, so a person decides this one.';

export const CAME_LATE = 'Not counted: it came after the round had ended.';

const DEPENDENCE_WORDS: Partial<Record<IndependenceReason, string>> = {
  is_an_author: 'gave the name of an author of one of the takes',
  shares_a_name: "gave the name of another seat's critic",
  saw_the_studio: 'answered after the studio had been shown from that seat',
};

const STALENESS_WORDS: Partial<Record<FreshnessReason, string>> = {
  made_a_take: 'made a take in this lot',
  gave_a_verdict: 'had already reviewed this lot',
  was_invited: 'had already been sent this lot',
};

const NEEDS_PLAYBACK = 'Open a round that has a take to compare with, in a lot that has footage.';
const NEEDS_FOOTAGE = 'The round had no footage. Add some, or an animatic, and open another.';
const NEEDS_SOURCE_SEEN =
  'Critics in over half the seats must watch it beside the source and say that it does.';
const SAW_STILLS =
  'A model answered from a folder of stills, where no viewing is logged. Ask critics who watch it on the page.';

type Wording = [text: string, remedy: string];
type BarOutcome = keyof typeof BAR_WORDS;

const CLOSE_THE_GAP = 'Close the gap that they name in a new take.';
/** The ledger knows only the last two. A round's votes tell the rest apart. */
const BAR_WORDS = {
  before: ['Most critics preferred the old take.', CLOSE_THE_GAP],
  same: ['Most critics saw no difference from the old take.', 'Make a bolder change in a new take.'],
  outvoted: ['More critics preferred the old take than the new.', CLOSE_THE_GAP],
  tied: ['As many critics preferred the old take as the new.', 'Make a bolder change in a new take.'],
  not_ready: ['Most critics found it not ready.', CLOSE_THE_GAP],
  split: [
    'Critics in over half the seats must find it ready, and fewer did.',
    'Ask again with every seat filled, or improve it first.',
  ],
  bar_not_met: ['The critics found it not ready, or preferred the old take.', CLOSE_THE_GAP],
  uncertain: [
    'It is not settled that the take is ready and an improvement.',
    'Open a round and fill every seat.',
  ],
} satisfies Record<string, Wording>;

const REASONS: Record<string, (name: string, bar: BarOutcome) => Wording> = {
  'source_event_preserved=false': () => [
    'The take does not show what happens in the source.',
    'Bring the action back in a new take.',
  ],
  'drawing_identity_preserved=false': () => [
    'It is no longer the same character.',
    'Redraw it closer to the design in a new take.',
  ],
  constraint_failed: (name) => [
    `It fails ${cited(name)}, a test that it must pass.`,
    'Mend that in a new take.',
  ],
  source_rejected: () => ['The source itself was rejected.', 'Replace the footage.'],
  'source_event_preserved=unknown': () => [
    'It is not settled that the take shows what happens in the source.',
    NEEDS_SOURCE_SEEN,
  ],
  'drawing_identity_preserved=unknown': () => [
    'It is not settled that this is still the same character.',
    'Critics in over half the seats must say that it is.',
  ],
  constraint_unknown: (name) => [
    `${cited(name)}, a test that it must pass, has not been run.`,
    'Supply what the test lacks, then open another round.',
  ],
  primary_quality_bar_not_met: (_, bar) => BAR_WORDS[bar],
  independent_critic_required: () => [
    'No independent critic judged it.',
    'Ask someone who made neither take, one person to a seat. An identity round needs people who have not seen the lot.',
  ],
  playback_scope_required: () => [
    'The motion was not judged against both an earlier take and the source.',
    NEEDS_PLAYBACK,
  ],
  independent_compared_playback_required: () => [
    'No side-by-side viewing of the old take, the new take and the source is on record.',
    NEEDS_PLAYBACK,
  ],
};

/** What a round knows and its decision does not. */
interface Circumstances {
  panel?: { votes: Votes; seats: number };
  sawStills?: boolean;
  lackedFootage?: boolean;
}

export function explainReasons(
  decision: Decision,
  { panel, sawStills, lackedFootage }: Circumstances = {},
): Explanation[] {
  const isNotMet = decision.preference_constraint_vector.critic_verdict === 'bar_not_met';
  const bar = panel ? whyBarUnmet(panel, isNotMet) : isNotMet ? 'bar_not_met' : 'uncertain';
  return decision.reasons.map((reason) => {
    const [kind = '', ...name] = reason.split(':');
    const [text, remedy] = REASONS[kind]?.(name.join(':'), bar) ?? [reason, ''];
    if (lackedFootage && [NEEDS_PLAYBACK, NEEDS_SOURCE_SEEN].includes(remedy))
      return { reason, text, remedy: NEEDS_FOOTAGE };
    return { reason, text, remedy: sawStills && remedy === NEEDS_PLAYBACK ? SAW_STILLS : remedy };
  });
}

function whyBarUnmet({ votes, seats }: NonNullable<Circumstances['panel']>, isNotMet: boolean): BarOutcome {
  const majority = (['before', 'same'] as const).find((choice) => votes[choice] > seats / 2);
  if (majority) return majority;
  if (votes.before > votes.after) return 'outvoted';
  if (isNotMet) return 'not_ready';
  return votes.before === votes.after && votes.after > 0 ? 'tied' : 'split';
}

/** As they are read out: the reasons that share a remedy together, and it once. */
export function byRemedy(reasons: Explanation[]): Pick<Explanation, 'text' | 'remedy'>[] {
  return [...Map.groupBy(reasons, ({ remedy }) => remedy)].map(([remedy, alike]) => ({
    text: alike.map(({ text }) => text).join(' '),
    remedy,
  }));
}

/** "New take preferred, 4 to 1". */
export function describeVotes({ after, before, same }: Votes): string {
  const [most, least] = [Math.max(after, before), Math.min(after, before)];
  if (most === 0) return `No difference seen, by ${counted(same, 'critic')}`;
  const lead = after === before ? 'A tie' : `${after > before ? 'New' : 'Old'} take preferred`;
  if (same > most) return `No difference seen by ${same}; ${after} for the new take, ${before} for the old`;
  return `${lead}, ${most} to ${least}${same > 0 ? `; ${same} saw no difference` : ''}`;
}

export function describePair({
  before,
  after,
  kind = 'ab',
}: {
  before: string | null;
  after: string;
  kind?: RoundKind;
}): string {
  if (kind !== 'ab') return `"${after}", in ${/^[aeiou]/.test(kind) ? 'an' : 'a'} ${kind} round`;
  return before === null ? `"${after}" alone` : `"${after}" against "${before}"`;
}

export function describeStale(refs: string[]): string {
  return `It cites ${refs.length === 1 ? 'a file that is' : 'files that are'} not there: ${firstFew(refs, 3)}.`;
}

/** Why a verdict weighs less than others, or null when it has its full weight. */
export function cautionAbout(receipt: Receipt, isCounted: boolean, kind: RoundKind): string | null {
  if (receipt.corrected_by !== null) return 'Not counted: the critic corrected it.';
  if (receipt.independent) {
    if (receipt.fresh || !KINDS[kind].needsFresh) return null;
    const reasons = listed(
      receipt.freshness_reasons?.flatMap((reason) => STALENESS_WORDS[reason] ?? []) ?? [],
    );
    const where = receipt.seen_in?.length ? ` (${listed(receipt.seen_in)})` : '';
    return `Not fresh${isCounted ? '' : ', so not counted'}: the critic ${reasons}${where}.`;
  }
  const reasons = listed(receipt.independence_reasons.flatMap((reason) => DEPENDENCE_WORDS[reason] ?? []));
  return `Not ${isCounted ? 'independent' : 'counted'}: the critic ${reasons}.`;
}

/** A ledger's tests have free names. One of the registry's is given its own as well. */
function cited(name: string): string {
  const test = findTest(name);
  return test ? `${name} (${test.name})` : name;
}
