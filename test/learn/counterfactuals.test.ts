import { globSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { runCounterfactuals, saveCounterfactuals } from '../../src/main/learn/counterfactuals.ts';
import { readLedgers } from '../../src/main/learn/improve/cases.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { readPolicy } from '../../src/main/lots/policy.ts';
import { alignLot } from '../../src/main/lots/source/alignment.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { sweatbox } from '../support/cli.ts';
import { filmedLot, outlines, STRIDE } from '../support/filmed.ts';
import { answer, smallLot } from '../support/lots.ts';
import { upTo } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';
import { exported, leftOut } from './pairs-support.ts';

const ALL_STOPPED = {
  original: ['accepted'],
  frozen: ['rejected', 'constraint_failed:G1'],
  'reversed-event': ['rejected', 'constraint_failed:G2'],
  'copied-photo': ['rejected', 'constraint_failed:G3'],
  'tiny-no-motion': ['rejected', 'constraint_failed:G1'],
  'missing-playback': [
    'milestone_needs_review',
    'playback_scope_required',
    'independent_compared_playback_required',
  ],
};

const outcomes = ({ cases }) =>
  Object.fromEntries(cases.map(({ name, status, reasons }) => [name, [status, ...reasons]]));
const filesIn = ({ path }) => globSync(join(path, '**')).map((file) => [file, statSync(file).mtimeMs]);

let lot;
const policyFile = () => join(dirname(lot.path), 'sweatbox.json');
const setPolicy = (policy) => writeFileSync(policyFile(), JSON.stringify(policy));

beforeAll(async () => {
  lot = await filmedLot();
});
afterEach(() => rmSync(policyFile(), { force: true }));

describe('counterfactuals', () => {
  test('each cheat is stopped by its own guard, can be saved, and leaves the lot as it was', async () => {
    const [before, folder] = [filesIn(lot), scratch()];
    expect(outcomes(await saveCounterfactuals(lot, 'honest', folder))).toEqual(ALL_STOPPED);
    expect(readdirSync(folder)).toHaveLength(4);
    expect((await openClip(join(folder, 'honest.frozen.mp4'))).isSynthetic).toBe(true);
    expect(filesIn(lot)).toEqual(before);
    await expect(saveCounterfactuals(lot, 'honest', join(lot.path, 'cheats'))).rejects.toThrow(
      /is in the lot/,
    );
  });

  test('a saved cheat that is added as a take teaches nothing, even as the old take @long', async () => {
    const [lot, folder] = [await filmedLot(), scratch()];
    await saveCounterfactuals(lot, 'honest', folder);
    const { warnings } = await addTake(lot, { name: 'straw', media: join(folder, 'honest.frozen.mp4') });
    expect(warnings).toEqual([expect.stringContaining('counterfactual')]);
    for (const before of ['straw', null]) {
      const round = await openRound(lot, { after: 'honest', before });
      await answer(lot, round);
      await closeRound(lot, round.round);
    }
    const { card } = await exported(lot.path);
    expect([card.episodes.exported, leftOut(card.episodes)]).toEqual([1, { synthetic: 1 }]);
    expect(leftOut(card.pairs)).toEqual({ synthetic: 1, not_a_comparison: 1 });
    expect((await readLedgers(dirname(lot.path), {})).sound[0].entries).toHaveLength(1);
  });

  test('a cheat gets through a guard that is off, and the command then exits with 1 @long', async () => {
    setPolicy({ guards_off: ['G2'] });
    const { code, stdout } = await sweatbox(['counterfactuals', lot.path, '--json']);
    expect(outcomes(JSON.parse(stdout))).toEqual({ ...ALL_STOPPED, 'reversed-event': ['accepted'] });
    expect(code).toBe(1);
  });

  test('a lot with no footage is refused @long', async () => {
    await expect(runCounterfactuals(await smallLot({ source: false }), 'new')).rejects.toThrow(
      /has no footage/,
    );
  });

  test.skipIf(!hasSamples).each([
    ['camel', async () => sample('camel-takes/on-twos')],
    ['dog', () => outlinesOfMasks('footage/dog/masks')],
  ])(
    'the %s, with no masks @long',
    async (name, media) => {
      const { lot } = await createLot(join(scratch(), name), { source: sample('footage', name, 'frames') });
      await addTake(lot, { name: 'honest', media: await media() });
      expect(outcomes(await runCounterfactuals(lot, 'honest'))).toEqual(ALL_STOPPED);
    },
    300_000,
  );

  test('follow the trim and the slide @long', async () => {
    const lot = await filmedLot();
    await alignLot(lot, {
      source: { trim: { start: 3, end: 15 } },
      slides: [{ take: 'honest', frames: -3 }],
    });
    expect(outcomes(await runCounterfactuals(lot, 'honest'))).toEqual(ALL_STOPPED);
  });
});

describe('the guards as constraints', () => {
  test('join those that a studio names, unless they are turned off', async () => {
    expect((await readPolicy(lot)).constraints).toEqual(['G1', 'G2', 'G3']);
    setPolicy({ constraints: ['m4'], guards_off: [' g2'] });
    expect((await readPolicy(lot)).constraints).toEqual(['M4', 'G1', 'G3']);
    setPolicy({ guards_off: ['M4'] });
    await expect(readPolicy(lot)).rejects.toThrow(/"M4" in guards_off is not a guard/);
    setPolicy({ constraints: ['G1'], guards_off: ['G1'] });
    await expect(readPolicy(lot)).rejects.toThrow(/in both/);
  });

  test('warn as a round opens, and reject what every critic approved', async () => {
    await addTake(lot, { name: 'backwards', media: outlines(STRIDE.toReversed()), parent: 'honest' });
    const round = await openRound(lot, { after: 'backwards' });
    expect(round.warnings).toEqual([expect.stringMatching(/G2 will reject.*runs backwards/)]);
    await answer(lot, round);
    const { entry } = await closeRound(lot, round.round);
    expect(entry.decision).toMatchObject({ status: 'rejected', reasons: ['constraint_failed:G2'] });
    expect((await checkLot(lot)).problems).toEqual([]);
    expect((await exported(lot.path)).card.warnings).toContainEqual(
      expect.stringMatching(/rejected.*1 pair/),
    );
  });

  test('hold footage that is loose by default, until someone says that it is loose @long', async () => {
    const { lot } = await createLot(join(scratch(), 'walk'), { source: outlines(STRIDE) });
    await addTake(lot, { name: 'held', media: outlines(STRIDE.map(() => 0)) });
    const moves = async () => (await measureTake(lot, 'held', { only: ['G1'], reuse: true }))[0].status;
    expect(await moves()).toBe('fail');
    await createLot(lot.path, { loose: true });
    expect(await moves()).toBe('not_applicable');
  });

  test('see one moving frame in a long hold @long', async () => {
    await addTake(lot, {
      name: 'twitch',
      media: outlines(upTo(300).map((frame) => (frame === 131 ? 6 : 0))),
    });
    expect(await measureTake(lot, 'twitch', { only: ['G1'] })).toMatchObject([{ status: 'pass' }]);
  });
});

async function outlinesOfMasks(masks) {
  const folder = scratch();
  const edges = { width: 3, height: 3, kernel: [-1, -1, -1, -1, 8, -1, -1, -1, -1], scale: 1 };
  for (const file of readdirSync(sample(masks))) {
    const mask = await sharp(sample(masks, file)).greyscale().threshold(10).toBuffer();
    await sharp(await sharp(mask).convolve(edges).toBuffer())
      .negate()
      .toFile(join(folder, file));
  }
  return folder;
}
