// M1, M7, M2, M2b and T2, on takes in real lots.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { addModel } from '../../src/main/doodles/models.ts';
import { addReferences } from '../../src/main/doodles/references.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { setCategory } from '../../src/main/lots/design.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { datedResults } from '../../src/main/measure/standing.ts';
import { stampOf } from '../../src/main/system/hash.ts';
import { sweatbox } from '../support/cli.ts';
import {
  fence,
  fenceRecords,
  linesOf,
  modelBytes,
  modelFolder,
  pole,
  recordOf,
  saved,
  shotFile,
} from '../support/doodles.ts';
import { scratch } from '../support/scratch.ts';

const IDS = ['M1', 'M7', 'M2', 'M2b', 'T2'];
const KEYS = [0, 2, 4];
const GOOD = [7, 8, 9, 8, 7].map((sag) => fence({ sag }));

const fences = (records = fenceRecords()) => saved('fence.ndjson', linesOf(records));
const designFile = (word) => saved('design.json', JSON.stringify(recordOf(fence(), word)));
const standards = () => ({ reference: fences(), model: modelFolder() });

async function lotOf(frames, about = { category: 'fence', design: designFile() }, shot = {}) {
  const { lot } = await createLot(join(scratch(), 'fence'), about);
  await addTake(lot, { name: 'v1', media: shotFile(frames, KEYS, shot) });
  return lot;
}

async function measure(lot, options) {
  const results = await measureTake(lot, 'v1', { only: IDS, ...options });
  return Object.fromEntries(results.map((result) => [result.id, result]));
}

const each = (results, field) => IDS.map((id) => results[id][field]);
const all = (value) => IDS.map(() => value);
const staleIn = async (lot) =>
  (await datedResults(lot, 'v1')).filter((row) => row.is_stale).map(({ id }) => id);

beforeEach(() => {
  process.env.SWEATBOX_HOME = scratch();
});

describe('a take of a fence', () => {
  test('passes, and shows what it was compared with', async () => {
    const results = await measure(await lotOf(GOOD), standards());
    const { M1, M7, M2, M2b, T2 } = results;
    expect(each(results, 'status')).toEqual(all('pass'));
    expect(M1.details).toMatchObject({
      model: 'tiny',
      guess: 'fence',
      real_doodles: 60,
      real_doodles_passing: 1,
    });
    expect(M1.plot.points.map(([frame]) => frame)).toEqual(KEYS);
    expect(M7.plot.points).toHaveLength(GOOD.length);
    expect(M2.doodles.map(({ label }) => label)).toEqual(['The key', ...Array(5).fill('Real fence')]);
    expect(M2.warnings).toEqual([expect.stringContaining('only 60 real doodles')]);
    expect(M2b.doodles[1].strokes).toEqual(fence());
    expect(T2.bar).toEqual({ min: 2, max: 4 });
  });

  test('fails M1 and M7 on a key that reads as something else', async () => {
    const { M1, M7 } = await measure(await lotOf(GOOD.with(2, pole())), standards());
    for (const result of [M1, M7]) expect(result).toMatchObject({ status: 'fail', worst_frame: 2 });
    expect(M1.summary).toMatch(/^Frame 2 looks like "flag pole"/);
    expect(M1.doodles[0].strokes).toEqual(pole());
  });

  test('fails only M7 on such an in-between', async () => {
    const results = await measure(await lotOf(GOOD.with(3, pole())), standards());
    expect(each(results, 'status')).toEqual(all('pass').with(1, 'fail'));
    expect(results.M7.worst_frame).toBe(3);
  });

  test('fails M2, M2b and T2 where its keys are hatched, at the worst of them', async () => {
    const hatched = [7, 3, 12, 3, 8].map((rails) => fence({ rails }));
    const { M2, M2b, T2 } = await measure(await lotOf(hatched), standards());
    for (const result of [M2, M2b, T2]) expect(result).toMatchObject({ status: 'fail', worst_frame: 2 });
    expect(T2.summary).toContain('frame 2 has 12 strokes');
    expect(M2b.summary).toMatch(/has more (strokes|line) than the doodle/);
  });

  test('is caught on a blank key, and blank paper passes nothing', async () => {
    const gap = await measure(await lotOf(GOOD.with(4, [])), standards());
    expect(each(gap, 'worst_frame')).toEqual(all(4));
    expect([gap.M1.value, gap.T2.value]).toEqual([0, 0]);
    const blank = await measure(await lotOf(GOOD.map(() => [])), standards());
    expect(each(blank, 'status')).toEqual(all('not_run'));
  });
});

describe('the category', () => {
  test('is needed only by someone who asks for these tests', async () => {
    const lot = await lotOf(GOOD, {});
    expect(each(await measure(lot), 'status')).toEqual(all('not_applicable'));
    expect(each(await measure(lot, standards()), 'needs')).toEqual(all('category'));
  });

  test("can come from the lot's doodle or from the shot", async () => {
    const byDoodle = await measure(await lotOf(GOOD, { design: designFile('owl') }));
    expect(each(byDoodle, 'needs')).toEqual(['model', 'model', 'references', 'references', 'references']);
    expect(byDoodle.M2.summary).toContain('"owl"');
    const byShot = await lotOf(GOOD, {}, { category: 'Fence' });
    expect((await measure(byShot)).M2b.needs).toBe('doodle');
    await addReferences({ source: fences() });
    expect(await staleIn(byShot)).toContain('M2');
    expect((await measure(byShot)).M2.status).toBe('pass');
  });

  test('can be given later, once by "lot new" and then by changing it', async () => {
    const { path } = await lotOf(GOOD, {});
    await measure(await openLot(path));
    const { lot } = await createLot(path, { category: ' Fence ' });
    expect(await staleIn(lot)).toEqual(IDS);
    const again = await createLot(path, { category: 'owl' });
    expect([again.lot.item.category, again.warnings]).toEqual(['fence', [expect.stringContaining('stays')]]);
    await setCategory(lot, 'owl');
    expect((await openLot(path)).item).toEqual({ ...lot.item, category: 'owl' });
  });

  test("is never written into another tool's lot", async () => {
    const item = saved('item.json', '{"title": "Theirs"}');
    const { lot, warnings } = await createLot(join(item, '..'), { category: 'owl' });
    await expect(setCategory(lot, 'owl')).rejects.toThrow('another tool');
    expect([readFileSync(item, 'utf8'), warnings.length]).toEqual(['{"title": "Theirs"}', 1]);
  });

  test('may be unknown to the model, or differ from that of the doodles that are given', async () => {
    const { M1, M2 } = await measure(await lotOf(GOOD, { category: 'owl' }), standards());
    expect(M1).toMatchObject({ status: 'not_run', summary: expect.stringContaining('does not know "owl"') });
    expect(M2.warnings).toContain('The real doodles are of "fence", not "owl".');
    const spelt = await measure(
      await lotOf(
        GOOD.map(() => pole()),
        { category: 'flag-pole' },
      ),
      standards(),
    );
    expect(spelt.M1).toMatchObject({ status: 'pass', details: { real_doodles_passing: null } });
  });
});

test('results go stale with the content of the doodles and the model, wherever those are kept', async () => {
  const lot = await lotOf(GOOD);
  await measure(lot, standards());
  const consulted = new Set();
  expect(await staleIn({ ...lot, consulted })).toEqual([]);
  for (const add of [() => addReferences({ source: fences() }), () => addModel({ source: modelFolder() })]) {
    const stamp = stampOf([...consulted]);
    await add();
    expect(stampOf([...consulted])).not.toBe(stamp);
  }
  expect(await staleIn(lot)).toEqual([]);
  await addModel({ source: modelFolder({ weights: modelBytes({ gain: 0.2 }) }) });
  expect(await staleIn(lot)).toEqual(['M1', 'M7']);
  await addReferences({ source: fences(fenceRecords(50)) });
  expect(await staleIn(lot)).toEqual(IDS);
});

test('the command runs the classifier, prints only its JSON and ends; it refuses a wrong path', async () => {
  const { path } = await lotOf(GOOD);
  const { code, stdout, stderr } = await sweatbox([
    'test',
    path,
    '--only',
    'M1',
    '--model',
    modelFolder(),
    '--json',
  ]);
  expect([code, JSON.parse(stdout).results[0].status]).toEqual([0, 'pass']);
  expect(stderr).toMatch(/^(.*….*\n)*$/);
  for (const flag of ['--model', '--reference'])
    expect((await sweatbox(['test', path, flag, join(path, 'nothing')])).code).toBe(2);
});
