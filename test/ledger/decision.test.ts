import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { decide, withDefaults } from '../../src/common/decision.ts';
import { seal } from '../../src/main/ledger/entry.ts';
import { readCanonical } from '../../src/main/ledger/quick.ts';
import { selectTake } from '../../src/main/ledger/read.ts';
import { GENESIS } from '../../src/main/ledger/walk.ts';
import { fullInput, hasPeer, input, ledgerOf, withPeer } from './fixtures.ts';

const measured = (name, status, constraint = true) => ({ name, status, constraint });
const decisionOn = (change) => decide(withDefaults(input('a', change)));

const CHOICES = {
  event: [true, false, 'unknown'],
  identity: [true, false, 'unknown'],
  constraints: [['pass'], ['fail'], ['unknown'], ['unknown', 'fail']],
  action: ['retime', 'reject_source'],
  verdict: ['bar_met', 'bar_not_met', 'uncertain'],
  independent: [true, false],
  claims: [['motion'], ['drawing'], ['drawing', 'motion']],
  watched: [true, false],
  compared: [true, false],
  trainable: [true, false],
};

const combinations = Object.entries(CHOICES).reduce(
  (cases, [key, values]) => cases.flatMap((each) => values.map((value) => ({ ...each, [key]: value }))),
  [{}],
);

const inputFor = (each) =>
  withDefaults(
    input('a', {
      source_event_preserved: each.event,
      drawing_identity_preserved: each.identity,
      measured_tests: [
        measured('advice', 'fail', false),
        measured('hint', 'unknown', false),
        ...each.constraints.map((status) => measured(status, status)),
      ],
      action: { type: each.action },
      claims: each.claims,
      train_eligible: each.trainable,
      critic: {
        verdict: each.verdict,
        independent: each.independent,
        scope: each.watched ? ['drawing', 'playback'] : ['no playback', '"playback"'],
        ...(!each.compared && { compared_playback: undefined }),
      },
    }),
  );

test('L9 the vector repeats what the decision rests on', () => {
  const given = fullInput('a', { measured_tests: [measured('M3', 'fail'), measured('M4', 'unknown')] });
  expect(decide(withDefaults(given)).preference_constraint_vector).toEqual({
    critic_verdict: 'bar_met',
    critic_scope: ['playback'],
    independent_critic: true,
    compared_playback: given.critic.compared_playback,
    source_event_preserved: true,
    drawing_identity_preserved: true,
    failed_constraints: ['M3'],
    unknown_constraints: ['M4'],
    runtime_cost: { value: 2.5, unit: 'hours' },
  });
});

test('L10 hard reasons come in order, and hide the others', () => {
  const { reasons } = decisionOn({
    source_event_preserved: false,
    drawing_identity_preserved: false,
    measured_tests: [measured('z', 'fail'), measured('m', 'unknown'), measured('a', 'fail')],
    action: { type: 'reject_source' },
    critic: { verdict: 'uncertain' },
  });
  expect(reasons).toEqual([
    'source_event_preserved=false',
    'drawing_identity_preserved=false',
    'constraint_failed:z',
    'constraint_failed:a',
    'source_rejected',
  ]);
});

test('L11 reasons for review come in order', () => {
  const { reasons } = decisionOn({
    source_event_preserved: 'unknown',
    drawing_identity_preserved: 'unknown',
    measured_tests: [measured('m', 'unknown')],
    critic: { verdict: 'uncertain', independent: false, scope: [], compared_playback: undefined },
  });
  expect(reasons).toEqual([
    'source_event_preserved=unknown',
    'drawing_identity_preserved=unknown',
    'constraint_unknown:m',
    'primary_quality_bar_not_met',
    'independent_critic_required',
    'playback_scope_required',
    'independent_compared_playback_required',
  ]);
});

test('L10 L11 L12 every combination of inputs gets its status, written or read back', () => {
  const wrong = combinations.filter((each) => {
    const isBlocked =
      !each.event || !each.identity || each.constraints.includes('fail') || each.action === 'reject_source';
    const isProven =
      each.event === true &&
      each.identity === true &&
      each.constraints[0] === 'pass' &&
      each.verdict === 'bar_met' &&
      each.independent &&
      (!each.claims.includes('motion') || (each.watched && each.compared));
    const status = isBlocked ? 'rejected' : isProven ? 'accepted' : 'milestone_needs_review';
    const { text } = seal(inputFor(each), 1, GENESIS);
    const { decision } = JSON.parse(text);
    return (
      decision.status !== status ||
      decision.train_eligible !== (each.trainable && status === 'accepted') ||
      readCanonical(Buffer.from(`${text}\n`)) === null
    );
  });
  expect(combinations).toHaveLength(10_368);
  expect(wrong).toEqual([]);
});

test.skipIf(!hasPeer)('L9 to L12 every combination is decided as the Python peer decides it', () => {
  const inputs = combinations.map(inputFor);
  const script = 'print(json.dumps([peer.decide(each) for each in json.load(sys.stdin)]))';
  const theirs = execFileSync('python3', withPeer(script), {
    input: JSON.stringify(inputs),
    maxBuffer: 2 ** 26,
  });
  expect(inputs.map(decide)).toEqual(JSON.parse(theirs));
});

test('L12 the latest accepted entry is selected, or none', async () => {
  const doubted = input('c', { parent: 'a', critic: { verdict: 'uncertain' } });
  const selection = await selectTake(await ledgerOf('a', 'b', doubted));
  expect(selection.selected_revision).toBe('b');
  expect(selection.candidates[2]).toEqual({ revision: 'c', parent: 'a', ...decide(withDefaults(doubted)) });
  expect(await selectTake(await ledgerOf())).toMatchObject({ selected_revision: null, selected_id: null });
});
