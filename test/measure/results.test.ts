// From `sweatbox test` to the ledger: what is stored, when it goes stale, and what it can block.
import { appendFileSync, chmodSync, cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { TESTS } from '../../src/common/measure/registry.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { editSourceRecord } from '../../src/main/lots/source/changes.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { saveKeys } from '../../src/main/lots/takes/annotations.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { takeTests } from '../../src/main/measure/standing.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { modelFolder } from '../support/doodles.ts';
import { answer } from '../support/lots.ts';
import { paintFrames, walk as walkers } from '../support/masks.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, serveStudio } from '../support/studio.ts';
import { drawWalk, moved, skating, walk } from './stick-walk.ts';

const SHORT = { frames: 24 };
const sound = drawWalk(walk(SHORT));
const sliding = drawWalk(skating(walk(SHORT), 2));
const popping = drawWalk(moved(walk(SHORT), 'head', (frame) => (frame === 9 ? [0, -30] : null)));

/** A lot with loose footage, the take "old" and its revision "new". */
async function walkLot({ old = sliding, next = popping, constraints } = {}) {
  const folder = scratch();
  if (constraints) writeFileSync(join(folder, 'sweatbox.json'), JSON.stringify({ constraints }));
  const { lot } = await createLot(join(folder, 'walk'), { source: (await movies()).source });
  await addTake(lot, { name: 'old', author: 'The Animator', ...old });
  await addTake(lot, { name: 'new', author: 'The Animator', parent: 'old', ...next });
  return lot;
}

const byId = (results) => Object.fromEntries(results.map((result) => [result.id, result]));
const one = async (lot, id) => (await measureTake(lot, 'new', { only: [id] }))[0];
const staleIds = async (lot) =>
  (await takeTests(lot, 'new')).results.flatMap(({ id, is_stale }) => (is_stale ? id : []));

async function judge(lot, opinion) {
  const round = await openRound(lot, { after: 'new' });
  await answer(lot, round, 0, opinion);
  return closeRound(lot, round.round);
}

describe('sweatbox test', () => {
  test('gives all 31, exits with 1 on a failure, and says what changed since the parent', async () => {
    const lot = await walkLot();
    const { code, stdout } = await sweatbox(['test', lot.path, '--json']);
    const { results } = JSON.parse(stdout);
    expect([code, results.length, results.map(({ id }) => id)]).toEqual([1, 31, TESTS.map(({ id }) => id)]);
    expect(results.filter(({ summary }) => summary.includes('bug'))).toEqual([]);
    expect(byId(results)).toMatchObject({
      M4: { status: 'pass', unit: 'px', parent: { change: 'better' } },
      M6: { status: 'fail', worst_frame: 9, parent: { change: 'worse' } },
      T1: { status: 'pass' },
      S4: { status: 'pass', details: { browser: expect.stringMatching(/^\d+\./) } },
      M3: { status: 'not_applicable', value: null },
      J2: { status: 'not_run', needs: 'round' },
    });
    const text = (await sweatbox(['test', dirname(lot.path), '--only', 'm4, M6'])).stdout;
    expect(text).toMatch(
      /FAIL {2}M6 .*\n.* frame 10,.*\npass {2}M4 .*\nBetter than "old": M4 \(4 px to 0 px\)\.\nWorse than "old": M6/,
    );
  });

  test('refuses an unknown test or take, and a lot with no take', async () => {
    const { lot } = await createLot(join(scratch(), 'bare'), {});
    for (const [args, message] of [
      [['--only', 'M3,M99'], /"M99" is not a test/],
      [['--take', 'v9'], /no take named "v9"/],
      [[], /has no take\. Add one/],
    ]) {
      expect(await sweatbox(['test', lot.path, ...args])).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(message),
      });
    }
  });

  test('refuses poses and polygons that are shares of the picture, and names a slip in rig.json', async () => {
    const lot = await walkLot();
    const shares = join(scratch(), 'shares.json');
    writeFileSync(
      shares,
      JSON.stringify(walk(SHORT).map(({ head: [x, y] }) => ({ head: { x: x / 480, y: y / 240 } }))),
    );
    await expect(addTake(lot, { name: 'shares', media: sound.media, poses: shares })).rejects.toThrow(
      /from 0 to 1/,
    );
    writeFileSync(shares, '{"0": [[[0.1, 0.1], [0.9, 0.1], [0.5, 0.8]]]}');
    await expect(createLot(lot.path, { masks: shares })).rejects.toThrow(/from 0 to 1/);
    writeFileSync(join(lot.path, 'rig.json'), '{"feet": ["foot_l"]}');
    expect((await one(lot, 'M6')).summary).toMatch(/rig.json.*unknown field, "feet"/);
    writeFileSync(join(lot.path, 'rig.json'), '\ufeff{"Head": "HIP"}');
    expect((await one(lot, 'M6')).details.point).toBe('hip');
  });

  test('does not measure poses that are for a larger picture', async () => {
    const poses = join(scratch(), 'large.json');
    writeFileSync(poses, JSON.stringify(walk(SHORT).map(({ head: [x, y] }) => ({ head: [6 * x, 6 * y] }))));
    expect(await one(await walkLot({ next: { ...sound, poses } }), 'M6')).toMatchObject({
      status: 'not_run',
      summary: expect.stringContaining('another size'),
    });
  });

  test('passes nothing of the drawing on blank paper, even with sound poses', async () => {
    const blank = drawWalk(walk(SHORT), { isBlank: true });
    const only = TESTS.filter(({ group }) => group !== 'records').map(({ id }) => id);
    const results = await measureTake(await walkLot({ next: blank }), 'new', { only });
    expect(results.filter(({ status, summary }) => status === 'pass' || summary.includes('bug'))).toEqual([]);
  });

  test("exports the public lots' rows, and never over a file of the lot", async () => {
    const lot = await walkLot();
    const output = join(scratch(), 'tests.json');
    await sweatboxJson(['export', 'tests', lot.path, '-o', output]);
    expect(byId(JSON.parse(readFileSync(output, 'utf8')))).toMatchObject({
      M4: { value: 0, unit: 'px', ok: true },
      M6: { ok: false, worst_frame: 9 },
      J2: { value: 'not run', unit: '', ok: null },
    });
    expect((await sweatbox(['export', 'tests', lot.path, '-o', join(lot.path, 'ledger.jsonl')])).code).toBe(
      2,
    );
  });
});

describe('stored results', () => {
  const only = ['M4', 'T1', 'S6'];

  test('go stale with their own inputs and no others, and stay fresh in a copy of the lot', async () => {
    const lot = await walkLot();
    await measureTake(lot, 'new', { only });
    const copy = { ...lot, path: join(scratch(), 'walk') };
    cpSync(lot.path, copy.path, { recursive: true });
    expect(await staleIds(copy)).toEqual([]);
    await editSourceRecord(lot, { rights: 'CC0' });
    expect(await staleIds(lot)).toEqual(['S6']);
    writeFileSync(join(lot.path, 'rig.json'), '{"contacts": ["foot_l"]}');
    expect(await staleIds(lot)).toEqual(['M4', 'S6']);
    await measureTake(lot, 'new', { only, reuse: true });
    expect(await staleIds(lot)).toEqual([]);
    await saveKeys(lot, 'new', [0, 8]);
    expect(await staleIds(lot)).toEqual(only);
  });

  test('that stopped at one lack do not go stale with what they never came to', async () => {
    const lot = await walkLot();
    await measureTake(lot, 'new', { only: ['M1'] });
    const { results } = await takeTests(lot, 'new', { model: modelFolder() });
    expect(results).toMatchObject([{ status: 'not_applicable', is_stale: false }]);
  });

  test('that were not run for a changed mask go stale once it is restored', async () => {
    const masks = paintFrames(walkers(undefined, 24));
    const { lot } = await createLot(join(scratch(), 'walk'), { source: masks, masks });
    await addTake(lot, { name: 'new', ...sound });
    const file = join(lot.path, 'source/masks/3.png');
    const bytes = readFileSync(file);
    chmodSync(file, 0o644);
    writeFileSync(file, readFileSync(join(masks, '4.png')));
    const reused = async () => (await measureTake(lot, 'new', { only: ['M3'], reuse: true }))[0];
    expect(await reused()).toMatchObject({ status: 'not_run', summary: expect.stringContaining('3.png') });
    expect(await staleIds(lot)).toEqual([]);
    writeFileSync(file, bytes);
    expect(await staleIds(lot)).toEqual(['M3']);
    expect((await reused()).value).toEqual(expect.any(Number));
    expect(await staleIds(lot)).toEqual([]);
  });

  test("are compared with the parent's only where both were measured alike", async () => {
    const lot = await walkLot({ old: sliding, next: sliding });
    const changes = async () => {
      for (const take of ['old', 'new']) await measureTake(lot, take, { only: ['M4', 'M6'] });
      return (await takeTests(lot, 'new')).results.map(({ parent }) => parent?.change);
    };
    expect(await changes()).toEqual(['same', 'same']);
    await saveKeys(lot, 'old', [0, 8, 16]);
    expect(await changes()).toEqual([undefined, 'same']);
  });

  test('are measured again when their file is damaged, and left alone by a cancelled run', async () => {
    const lot = await walkLot();
    const path = join(lot.path, 'takes/new/tests.json');
    writeFileSync(path, '<<<<<<< HEAD');
    await measureTake(lot, 'new', { only, reuse: true });
    const stored = readFileSync(path, 'utf8');
    expect(JSON.parse(stored).results).toHaveLength(3);
    const stop = new AbortController();
    await expect(
      measureTake(lot, 'new', {}, { signal: stop.signal, report: () => stop.abort() }),
    ).rejects.toThrow(/abort/);
    expect(readFileSync(path, 'utf8')).toBe(stored);
  });

  test('appear by themselves for a take that is added while the studio runs', async () => {
    const lot = await walkLot();
    const studio = await serveStudio(dirname(lot.path));
    try {
      await addTake(lot, { name: 'newer', parent: 'new', ...sliding });
      const failing = async () => (await getJson(studio, 'folder')).lots[0].failing_tests;
      await expect.poll(failing, { timeout: 90_000, interval: 300 }).toContain('M4');
      expect(existsSync(join(lot.path, 'takes/old/tests.json'))).toBe(false);
      const view = await getJson(studio, `lots/${lotKey(lot.path)}/tests?take=newer`);
      expect(view).toMatchObject({ parent: 'new', width: 480, measuring: { label: expect.any(String) } });
    } finally {
      await studio.stop();
    }
  });
});

describe('in the ledger', () => {
  test('a failure that is no constraint is recorded and blocks nothing; the round fills the judged tests', async () => {
    const lot = await walkLot();
    const { status, entry, round } = await judge(lot);
    expect(status).toBe('accepted');
    expect(entry.input.measured_tests).toContainEqual({
      name: 'M6',
      status: 'fail',
      constraint: false,
      value: expect.any(Number),
      unit: 'px',
    });
    expect(entry.input.evidence_refs.at(-1)).toMatch(`rounds/${round}.tests.json#sha256=`);
    const results = byId(await measureTake(lot, 'new', { only: ['J1', 'J2', 'J4', 'S7'] }));
    expect(results).toMatchObject({
      J1: { status: 'not_run' },
      J2: { status: 'pass', value: 100 },
      J4: { status: 'pass' },
      S7: { status: 'pass' },
    });
    expect((await checkLot(lot)).ok).toBe(true);

    await judge(lot, { prefers: 'before', after: { identity: 'no' } });
    expect(await staleIds(lot)).toEqual(expect.arrayContaining(['J2', 'J4', 'S7']));
    expect([(await one(lot, 'J2')).status, (await one(lot, 'J4')).status]).toEqual(['fail', 'fail']);
  });

  test.each([
    ['that fails rejects the take', ['m6', 'M4'], popping, 'rejected', ['constraint_failed:M6']],
    [
      'that was not run is unknown',
      ['M4'],
      { media: sound.media },
      'milestone_needs_review',
      ['constraint_unknown:M4'],
    ],
    ['that passes or does not apply is no bar', ['M4', 'M3', 'S7'], sound, 'accepted', []],
  ])('a constraint %s', async (_, constraints, next, status, reasons) => {
    expect((await judge(await walkLot({ next, constraints }))).entry.decision).toMatchObject({
      status,
      reasons,
    });
  });

  test('a misspelt or judged constraint is refused, not ignored', async () => {
    await expect(takeTests(await walkLot({ constraints: ['M44'] }), 'new')).rejects.toThrow(
      /"M44" is not the id of a test/,
    );
    await expect(takeTests(await walkLot({ constraints: ['J2'] }), 'new')).rejects.toThrow(
      /judged by critics/,
    );
  });

  test("an open round fills no test, and nor does an author's own verdict", async () => {
    const lot = await walkLot();
    const round = await openRound(lot, { after: 'new' });
    await answer(lot, round, 0, { name: 'the animator' });
    expect((await one(lot, 'J2')).summary).toMatch(/No round .* has closed/);
    await closeRound(lot, round.round);
    expect(await one(lot, 'J2')).toMatchObject({
      status: 'not_run',
      summary: expect.stringContaining('independent'),
    });
  });

  test('S7 names a cited file that has changed, and a line that has', async () => {
    const lot = await walkLot();
    const { round } = await judge(lot);
    appendFileSync(join(lot.path, `rounds/${round}.tests.json`), ' ');
    expect(await one(lot, 'S7')).toMatchObject({
      status: 'fail',
      summary: expect.stringContaining('.tests.json has changed'),
    });
    const ledger = join(lot.path, 'ledger.jsonl');
    writeFileSync(ledger, readFileSync(ledger, 'utf8').replace('"fail"', '"pass"'));
    expect(await one(lot, 'S7')).toMatchObject({
      status: 'fail',
      summary: expect.stringContaining('line 1'),
    });
  });
});

test('S6 waits for a record, then names what it lacks', async () => {
  const lot = await walkLot();
  expect(await one(lot, 'S6')).toMatchObject({ status: 'not_run', needs: 'source_record' });
  await editSourceRecord(lot, { rights: 'CC0' });
  expect(await one(lot, 'S6')).toMatchObject({ status: 'fail', details: { missing: ['source id', 'link'] } });
  await editSourceRecord(lot, { rights: 'CC0', source_id: 'reel-1', url: 'https://example.org/reel-1' });
  expect((await one(lot, 'S6')).status).toBe('pass');
});
