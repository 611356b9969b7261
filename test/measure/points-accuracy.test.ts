// The figures of docs/methods/points.md. `--reporter=verbose` prints them.
import { beforeAll, describe, expect, test } from 'vitest';
import { RIGS } from '../../src/common/measure/points.ts';
import { renderShot } from '../../src/main/demo/install.ts';
import { DEMO_SHOTS } from '../../src/main/demo/shots.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { upTo } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';
import {
  demoPoses,
  errorsOf,
  KRITA_KEYS,
  KRITA_POSES,
  lotWith,
  marksOn,
  summaryOf,
  track,
} from './marked-walks.ts';

async function motionTests(lot) {
  const results = await measureTake(lot, 'v1', { only: ['M4', 'M5', 'M6'] });
  return Object.fromEntries(results.map((result) => [result.id, result]));
}

describe('the demo, marked on its keys @long', () => {
  const rig = RIGS['Four legs'];
  const takes = {};

  beforeAll(async () => {
    const mark = async (shot) => {
      const rendered = await renderShot(shot, scratch());
      for (const pass of ['flawed', 'repaired']) {
        const { frames, poses, keys } = rendered[pass];
        const truth = demoPoses(poses);
        const lot = await lotWith({ media: frames, keys, camera: rendered.camera });
        const tracked = await track(lot, { rig, marks: marksOn(keys, truth, rig) });
        const inbetweens = keys.map((key) => key + 2);
        takes[`${pass} ${shot.category}`] = { lot, errors: errorsOf(tracked, truth, keys, inbetweens) };
      }
    };
    await Promise.all(DEMO_SHOTS.map(mark));
  }, 360_000);

  test('is tracked to within 2 px on the in-between drawings, and its large errors are flagged', async ({
    annotate,
  }) => {
    const all = summaryOf(
      Object.values(takes).flatMap(({ errors }) => errors),
      5,
    );
    await annotate(JSON.stringify(all));
    for (const [name, { errors }] of Object.entries(takes)) {
      await annotate(`${name}: ${JSON.stringify(summaryOf(errors, 5))}`);
      expect(summaryOf(errors, 5).tracked, name).toBeLessThan(2);
    }
    expect(all.points).toBe(6 * 18 * rig.length);
    expect(all.tracked).toBeLessThan(0.6 * all.straight);
    expect(all.largeFlagged / all.large).toBeGreaterThan(0.85);
    expect(all.flagged / all.points).toBeLessThan(0.12);
  });

  test('still shows the sliding feet and the popping neck, and neither once they are repaired', async () => {
    const statuses = async (name) =>
      Object.values(await motionTests(takes[name].lot)).map(({ status }) => status);
    expect((await motionTests(takes['flawed cow'].lot)).M4.status).toBe('fail');
    expect((await motionTests(takes['flawed giraffe'].lot)).M6.status).toBe('fail');
    expect(await statuses('repaired cow')).toEqual(['pass', 'pass', 'pass']);
    expect(await statuses('repaired giraffe')).toEqual(['pass', 'pass', 'pass']);
  });
});

describe.skipIf(!hasSamples)("the Krita manual's walk, marked on four keys", () => {
  const rig = RIGS['Two legs'];
  let lot;
  let errors;

  beforeAll(async () => {
    lot = await lotWith({ media: sample('lineart/krita-walkcycle'), keys: KRITA_KEYS, cycle: true });
    const tracked = await track(lot, { rig, marks: marksOn(KRITA_KEYS, KRITA_POSES, rig) });
    const inbetweens = upTo(24).filter((frame) => !KRITA_KEYS.includes(frame));
    errors = errorsOf(tracked, KRITA_POSES, KRITA_KEYS, inbetweens, { cycle: true });
  });

  test('keeps each heel on its own leg where they cross, and round the end of the cycle', async ({
    annotate,
  }) => {
    const of = (part) =>
      summaryOf(
        errors.filter(({ point }) => point.endsWith(part)),
        10,
      );
    for (const part of ['', 'head', 'hip', 'knee', 'foot'])
      await annotate(`${part || 'all'}: ${JSON.stringify(of(part))}`);
    expect(of('').tracked).toBeLessThan(0.6 * of('').straight);
    expect(of('head').tracked).toBeLessThan(1.5);
    expect(of('foot').tracked).toBeLessThan(3.5);
    expect(of('foot').largeFlagged).toBe(of('foot').large);
  });

  test('is measured much as it is with every frame marked', async ({ annotate }) => {
    const tracked = await motionTests(lot);
    await track(lot, { rig, marks: marksOn(upTo(24), KRITA_POSES, rig) });
    const labelled = await motionTests(lot);
    for (const [id, { value, status }] of Object.entries(labelled)) {
      await annotate(`${id}: ${tracked[id].value} tracked, ${value} labelled`);
      expect(tracked[id].status, id).toBe(status);
      // M4 is a range, so the errors of two frames add up in it.
      expect(Math.abs(tracked[id].value - value), id).toBeLessThan(id === 'M4' ? 6 : 1);
    }
    expect([tracked.M4.details.intervals, labelled.M4.details.intervals]).toEqual([4, 4]);
    // Its second step leaves out the drawing that should follow the passing position.
    expect(Math.abs(tracked.M6.worst_frame - 18.5)).toBeLessThan(2);
  });
});
