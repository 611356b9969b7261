// A folder of shots, named as people name them.
import { expect, test } from 'vitest';
import { clipsIn } from '../../src/renderer/studio/rack/clips.ts';
import { planShots } from '../../src/renderer/studio/rack/plan.ts';

/** The files were saved in the order given. */
function planned(paths, lots = []) {
  const files = paths.map((path, lastModified) => ({ path, file: { size: 1, lastModified } }));
  const shots = planShots(clipsIn('monday', files), lots);
  return Object.fromEntries(shots.map(({ name, takes }) => [name, takes.map(({ clip }) => clip.path)]));
}

test.each([
  ['sh050', ['sh050_v1.mp4', 'sh050-v1.1.mp4', 'sh050_V02.mp4', 'sh050_v2b.mp4', 'sh050v10.mov']],
  ['sh090', ['sh090_2026-12-01.mp4', 'sh090_2026-12-03.mp4']],
  ['sh120', ['sh120_old.mp4', 'sh120_new.mp4']],
  ['Shot 1', ['Shot 1 - take 2.mp4', 'Shot 1 - take 10.mp4']],
])('the takes of %s go by their names, though they were copied newest first', (shot, takes) => {
  expect(planned(takes.toReversed())).toEqual({ [shot]: takes });
});

test('copies and finals stay with their shot, and so does its reference', () => {
  const takes = ['shot 2.mp4', 'shot 2 (1).mp4', 'shot 2 copy.mp4', 'shot 2 final FINAL2.mp4'];
  expect(planned([...takes, 'shot 2 ref1.mov', 'ref_shot 2.mov'])).toEqual({ 'shot 2': takes });
});

test('names that only look alike stay apart', () => {
  const names = ['shot (1)', 'shot (2)', 'jump1', 'jump2', 'threshold', 'nav2', '010', '歩き', '走り'];
  expect(Object.keys(planned(names.map((name) => `${name}.mp4`))).sort()).toEqual(names.sort());
});

test('two clips of one name are both kept, and neither is added twice', () => {
  const paths = ['mon/sh010.mp4', 'tue/sh010.mp4', 'wed/sh010.mp4'];
  expect(planned(paths)).toEqual({ sh010: paths });
  const lot = { name: 'sh010', takes: ['sh010', 'sh010-2'], cover: {} };
  expect(planned(paths, [lot])).toEqual({ sh010: ['wed/sh010.mp4'] });
});
