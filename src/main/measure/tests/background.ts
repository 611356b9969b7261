// B1: the background holds.

import type { Bar } from '../../../common/formats/measurements.ts';
import type { Point } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { lowest, sum } from '../../../common/statistics.ts';
import { extentOf, type KeyStanding, standings } from '../../vision/index.ts';
import { type Finding, judged, notApplicable, notRun } from '../finding.ts';
import { linesLayer } from '../overlay.ts';
import type { Specimen } from '../specimen.ts';

const NO_SCENERY = 'The take has no inked scenery.';

export function backgroundHolds({ take, scene }: Specimen<'scene'>, bar: Bar): Finding {
  if (extentOf(scene.camera.path) >= take.scale)
    return notApplicable('The camera moves, so the scenery is meant to.');
  if (scene.scenery.length === 0) return notApplicable(NO_SCENERY);
  const keys = take.keys.length > 1 ? take.keys : [...scene.exposure.keys()];
  if (keys.length < 2) return notRun('One drawing has nothing to hold against. Add a take with two or more.');

  const all = scene.scenery.flatMap((scenery) => standings(scenery, scene, keys, take));
  const strokes = sum(all.map((key) => key.strokes));
  if (strokes === 0) return notApplicable(NO_SCENERY);
  const byFrame = Map.groupBy(all, ({ frame }) => frame);
  const points = keys.map((frame): Point => [frame, agreement(byFrame.get(frame) ?? [])]);
  const [worst] = lowest(points, ([, share]) => share) as Point;
  const atWorst = byFrame.get(worst) ?? [];
  const value = 100 * (sum(all.map((key) => key.staying)) / strokes);
  const where =
    agreement(atWorst) < 100 ? `; it is most out of place on frame ${take.firstNumber + worst}` : '';
  return {
    ...judged(value, bar),
    summary:
      value === 100
        ? 'All of the scenery stays put from key to key.'
        : `${figure(value)}% of the scenery's strokes stay put from key to key${where}.`,
    worst_frame: value < 100 ? worst : undefined,
    details: { keys: keys.length, strokes_per_key: strokes / keys.length },
    plot: { label: 'Scenery that agrees with the most typical key, %', bar, points },
    overlay: [
      ...linesLayer(
        'Scenery that has moved',
        'fault',
        worst,
        atWorst.flatMap(({ moved }) => moved),
      ),
      ...linesLayer(
        'Where the other keys have it',
        'take',
        worst,
        atWorst.flatMap(({ missing }) => missing),
      ),
    ],
  };
}

function agreement(standing: KeyStanding[]): number {
  const astray = sum(standing.map((key) => key.astray));
  return 100 * (1 - astray / (sum(standing.map(({ compared }) => compared)) || 1));
}
