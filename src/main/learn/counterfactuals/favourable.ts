// The ledger's decision on a take whose critic says all that its author could wish.
import { type Decision, decide, type StoredInput, withDefaults } from '../../../common/decision.ts';

const ASSUMED = 'assumed:counterfactual';

export function favourableDecision(
  measured_tests: StoredInput['measured_tests'],
  { hasWatched }: { hasWatched: boolean },
): Decision {
  return decide(
    withDefaults({
      revision: ASSUMED,
      parent: null,
      action: { type: 'redraw_key' },
      observation_refs: [ASSUMED],
      evidence_refs: [ASSUMED],
      before_refs: [ASSUMED],
      after_refs: [ASSUMED],
      source: { identity: ASSUMED, interval: { start: 0, end: 1, unit: 'frames' } },
      measured_tests,
      source_event_preserved: true,
      drawing_identity_preserved: true,
      critic: {
        scope: hasWatched ? ['drawing', 'playback', 'source_comparison'] : ['drawing'],
        verdict: 'bar_met',
        gap: '',
        protected_strengths: [],
        independent: true,
        ...(hasWatched && {
          compared_playback: { before_ref: ASSUMED, after_ref: ASSUMED, source_ref: ASSUMED },
        }),
      },
    }),
  );
}
