// An entry's preferences and constraints, by the phase of work that they speak of. Pure.

import type { StoredInput } from '../../../common/decision.ts';
import type { Known, Vector } from '../../../common/formats/episode.ts';
import type { Votes } from '../../../common/review/explain.ts';
import { countVotes } from '../../../common/review/explain.ts';
import type { DraftPair } from './types.ts';

const PHASE_TESTS: Record<Exclude<keyof Vector, 'terminal'>, string[]> = {
  source_selection: ['S6'],
  key_drawing: ['G3', 'M1', 'M2', 'M2b', 'M3', 'M5', 'M7', 'T1', 'T2'],
  tracking_layer_repair: ['B1', 'M8', 'M10', 'S1', 'S5', 'T3'],
  timing: ['G1', 'G2', 'M4', 'M6', 'M9'],
};
const PHASED = Object.values(PHASE_TESTS).flat();

export function vectorOf(input: StoredInput, pairs: DraftPair[]): Vector {
  const { critic, action, runtime_cost, source_event_preserved, drawing_identity_preserved } = input;
  const tests = input.measured_tests.map(({ name, status, constraint }) => ({ name, status, constraint }));
  const among = (ids: string[]): typeof tests => tests.filter(({ name }) => ids.includes(name));
  // A test that covers part of a quality can show that it is lacking, but not that it is there.
  const unlessFailed = (...ids: string[]): Known =>
    among(ids).some(({ status }) => status === 'fail') ? false : 'unknown';
  const guard = (id: string): Known => (among([id])[0]?.status === 'pass' ? true : unlessFailed(id));
  const votes = (kind: DraftPair['critic']['kind']): Votes | 'unknown' => {
    const theirs = pairs.filter((pair) => pair.critic.kind === kind);
    return theirs.length > 0 ? countVotes(theirs) : 'unknown';
  };
  return {
    source_selection: {
      source_event_readability: 'unknown',
      source_suitability: action.type === 'reject_source' ? false : 'unknown',
      tests: among(PHASE_TESTS.source_selection),
    },
    key_drawing: {
      drawing_identity: drawing_identity_preserved,
      pose_readability: unlessFailed('M1'),
      protected_strengths: critic.protected_strengths,
      tests: among(PHASE_TESTS.key_drawing),
    },
    tracking_layer_repair: {
      tracking_continuity: unlessFailed('M10', 'T3'),
      layer_correctness: unlessFailed('S1', 'S5'),
      tests: among(PHASE_TESTS.tracking_layer_repair),
    },
    timing: {
      event_direction: guard('G2'),
      timing: unlessFailed('M9'),
      required_motion: guard('G1'),
      tests: among(PHASE_TESTS.timing),
    },
    terminal: {
      preference: { human: votes('human'), model: votes('model') },
      critic_verdict: critic.verdict,
      independent_critic: critic.independent,
      source_event_preserved,
      drawing_identity_preserved,
      runtime_cost: runtime_cost ?? 'unknown',
      tests: tests.filter(({ name }) => !PHASED.includes(name)),
    },
  };
}
