// From ledgers to candidates, and from a candidate to sweatbox.json.
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeMetrics } from '../../src/common/learn/improve.ts';
import { improve } from '../../src/main/learn/improve/improve.ts';
import { unifiedDiff, withItem } from '../../src/main/learn/improve/policies.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';
import { find, lotWith, moveAlong, result, slidingTwice } from './history.ts';

const NOT_READY = { critic: { verdict: 'bar_not_met' } };
const SLID = { measured_tests: [result('M4', 'fail')], ...NOT_READY };
const APPLIERS = [
  ['git', 'apply'],
  ['patch', '-p1', '--binary'],
].filter(([tool]) => spawnSync(tool, ['--version']).status === 0);

const names = (survey) => survey.candidates.map(({ id }) => id.slice(0, -7)).sort();
const policyIn = (folder) => readFileSync(join(folder, 'sweatbox.json'), 'utf8');

function apply([tool, ...args], folder, diff) {
  const { status, stderr } = spawnSync(tool, args, { cwd: folder, input: diff, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
}

describe('what is proposed', () => {
  test('a gate, advice and a step, with ids that no other evidence changes', async () => {
    const folder = await slidingTwice();
    const first = await improve(folder);
    expect(names(first)).toEqual([
      'gate_m4',
      'skill_m4-retime',
      'skill_not-ready-retime',
      'step_independent-critic',
    ]);
    await moveAlong(folder, 'gate_m4', ['rejected']);
    await lotWith(folder, 'amble', [SLID]);
    const second = await improve(folder);
    expect(names(second)).toEqual(names(first));
    expect(find(second, 'gate_m4').candidate).toEqual({
      ...find(first, 'gate_m4').candidate,
      status: 'rejected',
    });
    expect(find(second, 'skill_m4').candidate).toMatchObject({
      createdAt: find(first, 'skill_m4').candidate.createdAt,
      baselineMetrics: { recurrence: 3 },
    });
  });

  test('cost and time are averaged where they are stated, and silence clears no fault', async () => {
    const folder = scratch();
    const costing = (value, unit) => ({ ...SLID, runtime_cost: { value, unit } });
    await lotWith(folder, 'a', [costing(1, 'USD'), costing(2, '$'), {}]);
    await lotWith(folder, 'b', [costing(900, 'tokens'), { measured_tests: [result('M4', 'pass')] }]);
    const gate = find(await improve(folder), 'gate_m4');
    expect(gate.candidate.baselineMetrics).toEqual({
      recurrence: 3,
      meanCost: 1.5,
      meanLatency: 0,
      verifyPassRate: 1 / 3,
      rework: 2,
    });
    expect(Object.fromEntries(describeMetrics(gate))).toMatchObject({
      'Mean cost': '$1.5, over 2 entries',
      'Mean time': 'unknown',
    });
    await lotWith(folder, 'c', [costing(2, 'Minutes'), costing(30, 's')]);
    expect(find(await improve(folder), 'gate_m4').candidate.baselineMetrics.meanLatency).toBe(75_000);
  });

  test('a step that unsure critics would have met says so', async () => {
    const folder = scratch();
    const unsure = { drawing_identity_preserved: 'unknown', runtime_cost: { value: 1800, unit: 's' } };
    await lotWith(folder, 'a', [unsure]);
    await lotWith(folder, 'b', [{ ...unsure, critic: { independent: false } }]);
    const step = find(await improve(folder), 'step_drawing');
    expect(step.cautions).toEqual([expect.stringMatching(/^In 1 of these.*Unsure/)]);
    expect(describeMetrics(step)).toContainEqual(['Mean time', '30 min, over 2 entries']);
  });

  test('a second lot is no evidence if it is synthetic, faulty or a copy', async () => {
    const folder = scratch();
    const source = (identity) => ({ identity, interval: { start: 0, end: 1, unit: 'frames' } });
    await lotWith(folder, 'owl', [{ ...SLID, source: source('owl') }]);
    await lotWith(
      folder,
      'batch',
      [
        { revision: 'other' },
        { ...SLID, revision: 'v1', after_refs: ['v1.mp4'], parent: null, source: source('owl') },
      ],
      { kind: 'batch' },
    );
    await lotWith(folder, 'demo', [SLID], { synthetic: true });
    await lotWith(folder, 'audit', [{ ...SLID, source: source('synthetic:source') }]);
    appendFileSync(await lotWith(folder, 'torn', [SLID]), '{"sequ');
    const survey = await improve(folder);
    expect(survey).toMatchObject({ candidates: [], entries: 2, copies: 1 });
    expect(survey.left_out.map(({ lot, kind }) => `${lot} ${kind}`)).toEqual([
      'audit synthetic',
      'demo synthetic',
      'torn faulty',
    ]);
    expect(survey.left_out[2].reason).toContain('ledger.jsonl, line 2');
    expect(existsSync(join(folder, 'improvements'))).toBe(false);
    await expect(improve(join(folder, 'owl'))).rejects.toThrow('is one lot');
  });

  test('no gate for a test that critics overrule, and no advice from a second opinion of the same take', async () => {
    const folder = scratch();
    const after_refs = [`takes/v1/take.json#sha256=${'a'.repeat(64)}`];
    const failing = { measured_tests: [result('M6', 'fail')] };
    for (const name of ['a', 'b'])
      await lotWith(folder, name, [
        { ...NOT_READY, after_refs },
        { ...failing, after_refs },
      ]);
    expect(names(await improve(folder))).toEqual([]);
  });

  test('a long history cites 64 entries, from every lot @long', async () => {
    const folder = scratch();
    await lotWith(folder, 'a', [SLID]);
    await lotWith(folder, 'b', Array(70).fill(SLID));
    const { candidate, evidence } = find(await improve(folder), 'gate_m4');
    expect([candidate.baselineMetrics.recurrence, candidate.evidenceRefs.length, evidence[0].lot]).toEqual([
      71,
      64,
      'a',
    ]);
  });

  test.skipIf(!hasSamples)(
    'the public lots give a gate and four steps, valid in the public schema',
    async () => {
      const folder = scratch();
      cpSync(sample('public-lots'), folder, { recursive: true });
      for (const name of ['.', ...readdirSync(folder, { recursive: true })])
        chmodSync(join(folder, name), 0o755);
      const survey = await improve(folder);
      expect(names(survey)).toEqual([
        'gate_m4',
        'step_compared-playback',
        'step_drawing-identity',
        'step_m1',
        'step_source-event',
      ]);
      expect(find(survey, 'gate_m4').cautions[0]).toContain('"planted_contacts"');

      const text = (pattern) => ({ type: 'string', pattern });
      const $defs = {
        opaqueId: text('^[a-z][a-z0-9]{1,15}_[A-Za-z0-9][\\w-]{5,127}$'),
        timestamp: text('^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z$'),
        relativePath: text('^([\\w-]+/)*[\\w-]+\\.\\w+$'),
      };
      const schema = JSON.parse(readFileSync(sample('../spec/improvement-candidate.schema.json'), 'utf8'));
      const ajv = new Ajv2020().addSchema({ $id: new URL('common.schema.json', schema.$id).href, $defs });
      const made = await slidingTwice();
      for (const [where, { candidates }] of [
        [folder, survey],
        [made, await improve(made)],
      ]) {
        for (const { id, proposedDiffPath } of candidates) {
          ajv.validate(schema, JSON.parse(readFileSync(join(where, 'improvements', `${id}.json`), 'utf8')));
          expect(ajv.errors).toBeNull();
          apply(['git', 'apply', '--check'], where, readFileSync(join(where, proposedDiffPath)));
        }
      }
    },
  );
});

describe('replay', () => {
  test('a gate shows the accepted take that it would have cost, and what it cannot know', async () => {
    const folder = await slidingTwice();
    const ledger = await lotWith(folder, 'glide', [{ measured_tests: [result('M4', 'fail')] }, {}]);
    const bytes = readFileSync(ledger);
    const { replay } = await moveAlong(folder, 'gate_m4', ['evaluating']);
    expect(replay.headline).toBe('3 rounds would not have opened. 1 accepted take would have been lost.');
    expect(replay.rows[0]).toMatchObject({ lot: 'glide', before: 'accepted', after: 'rejected' });
    expect(replay.unknowns[0]).toContain('1 entry with no result');
    expect(readFileSync(ledger)).toEqual(bytes);
  });

  test('a step wins only the entries that lacked nothing else', async () => {
    const folder = await slidingTwice();
    await lotWith(folder, 'glide', [{ critic: { independent: false } }]);
    const { replay } = await moveAlong(folder, 'step_independent', ['evaluating']);
    expect(replay.rows.map(({ after }) => after)).toEqual([
      'accepted',
      'milestone_needs_review',
      'milestone_needs_review',
    ]);
  });
});

describe('promotion', () => {
  test('skips no stage, keeps who and when, and does nothing when repeated', async () => {
    const folder = await slidingTwice();
    await expect(moveAlong(folder, 'gate', ['promoted'])).rejects.toThrow('Evaluate it first');
    await expect(moveAlong(folder, 'gate', ['evaluating', 'promoted'])).rejects.toThrow(
      'Submit it for review first',
    );
    await expect(moveAlong(folder, 'skill', ['evaluating'])).rejects.toThrow('Give more of it');
    expect(existsSync(join(folder, 'sweatbox.json'))).toBe(false);
    const promoted = await moveAlong(folder, 'gate');
    expect(promoted.moves).toEqual(
      ['evaluating', 'review-required', 'promoted'].map((to) => ({
        to,
        by: 'Supervisor',
        at: expect.stringMatching(/Z$/),
      })),
    );
    expect(await moveAlong(folder, 'gate', ['promoted'])).toEqual(promoted);
    expect(JSON.parse(policyIn(folder))).toEqual({ format_version: 1, gates: ['M4'] });
    await expect(moveAlong(folder, 'gate', ['rejected'])).rejects.toThrow('is promoted');
    writeFileSync(join(folder, 'sweatbox.json'), '{}');
    expect(find(await improve(folder), 'gate')).toMatchObject({ is_in_force: false, next: ['evaluating'] });
  });

  test('redoes a diff that a hand edit outdated, and refuses a replay that history outdated', async () => {
    const folder = await slidingTwice();
    await moveAlong(folder, 'gate', ['evaluating', 'review-required']);
    await lotWith(folder, 'amble', [SLID]);
    await expect(moveAlong(folder, 'gate', ['promoted'])).rejects.toThrow('Evaluate it again');
    await moveAlong(folder, 'gate', ['evaluating', 'review-required']);
    writeFileSync(join(folder, 'sweatbox.json'), '{"gates": ["m6"],}');
    await expect(moveAlong(folder, 'gate', ['promoted'])).rejects.toThrow('sweatbox.json is damaged');
    writeFileSync(
      join(folder, 'sweatbox.json'),
      '\ufeff{\r\n\t"panel_size" : "3",\r\n\t"gates": [ "m6" ]\r\n}',
    );
    const { diff } = await moveAlong(folder, 'gate', ['promoted']);
    expect(policyIn(folder)).toBe('\ufeff{\r\n\t"panel_size" : "3",\r\n\t"gates": [ "m6", "M4" ]\r\n}');
    expect(diff).toContain('+\t"gates": [ "m6", "M4" ]');
  });

  test('one that was cut short between two policies is finished by promoting again', async () => {
    const folder = scratch();
    for (const name of ['term 1/a', 'term 2/b']) await lotWith(folder, name, [SLID]);
    const { diff } = await moveAlong(folder, 'gate', ['evaluating', 'review-required']);
    apply(APPLIERS[0], folder, diff.slice(0, diff.lastIndexOf('--- ')));
    expect(await moveAlong(folder, 'gate', ['promoted'])).toMatchObject({ is_in_force: true });
    for (const term of ['term 1', 'term 2'])
      expect(JSON.parse(policyIn(join(folder, term))).gates).toEqual(['M4']);
  });

  test('two processes that promote at once both leave their mark @long', async () => {
    const folder = await slidingTwice();
    for (const id of ['gate', 'step']) await moveAlong(folder, id, ['evaluating', 'review-required']);
    const [, { stdout }] = await Promise.all([
      sweatboxJson(['improve', folder, '--promote', 'gate']),
      sweatbox(['improve', folder, '--promote', 'STEP', '--by', 'Director', '--note', 'Agreed']),
    ]);
    expect(stdout).toMatch(/Mean cost: unknown.*What a replay cannot know.*Promoted, by Director: Agreed/s);
    expect(JSON.parse(policyIn(folder))).toMatchObject({
      gates: ['M4'],
      required_steps: ['independent_critic'],
    });
  });

  test('any layout of a policy keeps its bytes, and git and patch both turn it into the new one', async () => {
    const item = fc.oneof(
      fc.string(),
      fc.record({ gates: fc.array(fc.constantFrom(']', '"gates":', '\\'), { maxLength: 2 }) }),
    );
    const policies = fc.dictionary(fc.constantFrom('gates', 'a', 'b'), fc.array(item, { maxLength: 3 }));
    const layouts = fc.tuple(
      fc.constantFrom(0, 2, '\t'),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '\ufeff'),
      fc.constantFrom('', '\n'),
    );
    const folder = scratch();
    const shelf = join(folder, 'my shöts');
    mkdirSync(shelf);
    const property = fc.property(policies, layouts, item, (policy, [indent, newline, mark, end], added) => {
      const before = (mark + JSON.stringify(policy, null, indent) + end).replaceAll('\n', newline);
      const after = withItem(before, 'gates', added);
      expect(JSON.parse(after.slice(mark.length))).toEqual({
        ...policy,
        gates: [...(policy.gates ?? []), added],
      });
      expect([...after].reduce((kept, letter) => kept + Number(letter === before[kept]), 0)).toBe(
        before.length,
      );
      for (const applier of APPLIERS) {
        writeFileSync(join(shelf, 'sweatbox.json'), before);
        apply(applier, folder, unifiedDiff('my shöts/sweatbox.json', before, after));
        expect(policyIn(shelf)).toBe(after);
      }
    });
    await fc.assert(property, { numRuns: 20 });
  });
});
