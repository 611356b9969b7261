// The fixed rules that decide an entry, and the ledger's types. L-numbers are the rules in docs/ledger.md.
import type { LedgerInput } from './formats/ledger-input.ts';

/** An input as the ledger holds it, with every default filled in. */
export type StoredInput = LedgerInput &
  Required<Pick<LedgerInput, 'claims' | 'measured_tests' | 'train_eligible' | PreservedFlag>> & {
    critic: { independent: boolean };
  };

export type DecisionStatus = 'accepted' | 'milestone_needs_review' | 'rejected';

export interface Decision {
  status: DecisionStatus;
  reasons: string[];
  train_eligible: boolean;
  preference_constraint_vector: Pick<StoredInput, PreservedFlag> & {
    critic_verdict: Critic['verdict'];
    critic_scope: string[];
    independent_critic: boolean;
    compared_playback: NonNullable<Critic['compared_playback']> | null;
    failed_constraints: string[];
    unknown_constraints: string[];
    runtime_cost: NonNullable<StoredInput['runtime_cost']> | null;
  };
}

export interface LedgerEntry {
  sequence: number;
  previous_hash: string;
  input: StoredInput;
  decision: Decision;
  id: string;
}

export interface LedgerFault {
  /** Recovery mends `torn` and `fork`. An `anchor` fault is a sound chain, but not the one seen before. */
  kind: 'torn' | 'fork' | 'other_format' | 'tampered' | 'anchor';
  /** Counts from 1. */
  line: number;
  reason: string;
}

/** All that the rules ask of an input. */
export interface Grounds {
  event: Preserved;
  identity: Preserved;
  failed: string[];
  unknown: string[];
  action: StoredInput['action']['type'];
  verdict: Critic['verdict'];
  isIndependent: boolean;
  claimsMotion: boolean;
  hasPlaybackScope: boolean;
  hasComparedPlayback: boolean;
  mayTrain: boolean;
}

export type Ruling = Pick<Decision, 'status' | 'reasons' | 'train_eligible'>;

type Critic = StoredInput['critic'];
type PreservedFlag = 'source_event_preserved' | 'drawing_identity_preserved';
type Preserved = StoredInput[PreservedFlag];

/** L7 */
export function withDefaults(input: LedgerInput): StoredInput {
  return {
    claims: ['motion'],
    source_event_preserved: 'unknown',
    drawing_identity_preserved: 'unknown',
    train_eligible: false,
    measured_tests: [],
    ...input,
    critic: { independent: false, ...input.critic },
  };
}

/** L9 */
export function decide(input: StoredInput): Decision {
  const { critic } = input;
  const grounds = groundsOf(input);
  return {
    ...rule(grounds),
    preference_constraint_vector: {
      critic_verdict: critic.verdict,
      critic_scope: critic.scope,
      independent_critic: critic.independent,
      compared_playback: critic.compared_playback ?? null,
      source_event_preserved: grounds.event,
      drawing_identity_preserved: grounds.identity,
      failed_constraints: grounds.failed,
      unknown_constraints: grounds.unknown,
      runtime_cost: input.runtime_cost ?? null,
    },
  };
}

/** L10 to L12 */
export function rule(grounds: Grounds): Ruling {
  const hard = reasonsToReject(grounds);
  if (hard.length > 0) return { status: 'rejected', reasons: hard, train_eligible: false };
  const soft = reasonsToReview(grounds);
  if (soft.length > 0) return { status: 'milestone_needs_review', reasons: soft, train_eligible: false };
  return { status: 'accepted', reasons: [], train_eligible: grounds.mayTrain };
}

function reasonsToReject(grounds: Grounds): string[] {
  const reasons: string[] = [];
  if (grounds.event === false) reasons.push('source_event_preserved=false');
  if (grounds.identity === false) reasons.push('drawing_identity_preserved=false');
  for (const name of grounds.failed) reasons.push(`constraint_failed:${name}`);
  if (grounds.action === 'reject_source') reasons.push('source_rejected');
  return reasons;
}

function reasonsToReview(grounds: Grounds): string[] {
  const reasons: string[] = [];
  if (grounds.event === 'unknown') reasons.push('source_event_preserved=unknown');
  if (grounds.identity === 'unknown') reasons.push('drawing_identity_preserved=unknown');
  for (const name of grounds.unknown) reasons.push(`constraint_unknown:${name}`);
  if (grounds.verdict !== 'bar_met') reasons.push('primary_quality_bar_not_met');
  if (!grounds.isIndependent) reasons.push('independent_critic_required');
  if (grounds.claimsMotion) {
    if (!grounds.hasPlaybackScope) reasons.push('playback_scope_required');
    if (!grounds.hasComparedPlayback) reasons.push('independent_compared_playback_required');
  }
  return reasons;
}

function groundsOf(input: StoredInput): Grounds {
  const { critic } = input;
  const constraints = input.measured_tests.filter((test) => test.constraint);
  return {
    event: input.source_event_preserved,
    identity: input.drawing_identity_preserved,
    failed: constraints.filter(({ status }) => status === 'fail').map(({ name }) => name),
    unknown: constraints.filter(({ status }) => status === 'unknown').map(({ name }) => name),
    action: input.action.type,
    verdict: critic.verdict,
    isIndependent: critic.independent,
    claimsMotion: input.claims.includes('motion'),
    hasPlaybackScope: critic.scope.includes('playback'),
    hasComparedPlayback: critic.compared_playback !== undefined,
    mayTrain: input.train_eligible,
  };
}
