// M8: held lines stay still.
import type { Bar } from '../../../common/formats/measurements.ts';
import { type Point, plus } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { highest, sum } from '../../../common/statistics.ts';
import {
  changes,
  characterChanges,
  type DrawingChange,
  isAnimated,
  lapOf,
  recut,
  type Scene,
  type Shiver,
  sceneryChanges,
  shiverOf,
} from '../../vision/index.ts';
import { atScale, type Finding, judged, notApplicable, notRun } from '../finding.ts';
import { linesLayer, onScreen } from '../overlay.ts';
import type { Specimen } from '../specimen.ts';

const PLOTTED = 'Movement of held lines, px';

/** The character and each piece of scenery are measured apart, so that a still one cannot hide one that boils. */
export function lineBoil({ take, scene: own }: Specimen<'scene'>, bar: Bar): Finding {
  if (own.isFollowed)
    return notApplicable(
      'The character was followed from a click, and that outline is too rough to show boil.',
    );
  const cut = own.isPainted ? inPieces(own, take.scale) : own;
  const scene = take.isCycle ? withJoin(cut) : cut;
  const hasCharacter = scene.cels.some(({ character }) => character.length > 0);
  if (!hasCharacter && scene.scenery.length === 0)
    return notRun('The take has no lines. Add one that is drawn.');
  if (take.frames < 2) return notApplicable('One frame cannot boil.');
  const isTraced = scene.isPainted || scene.cels.some(({ trace }) => trace !== null);
  const measure = (steps: Generator<DrawingChange>): Shiver[] =>
    steps
      .flatMap((change) =>
        [shiverOf({ ...change, frame: change.frame % take.frames }, isTraced, take.scale) ?? []].flat(),
      )
      .toArray()
      .sort((a, b) => a.frame - b.frame);
  const layers = [
    ...scene.scenery
      .filter((scenery) => isTraced || !isAnimated(scenery, take.scale))
      .map((scenery) => ({
        ...scenery,
        isFixed: scenery.drawings.length === 1,
        shivers: measure(sceneryChanges(scenery, scene, take)),
      })),
    {
      name: 'the character',
      parallax: 0,
      isFixed: hasCharacter && scene.cels.length === 1,
      shivers: measure(characterChanges(scene, take)),
    },
  ].filter(({ isFixed, shivers }) => isFixed || shivers.length > 0);
  const layer = highest(layers, ({ shivers }) => boilOf(shivers));
  if (!layer)
    return notApplicable(
      'The take has no inked scenery, and no line of the character holds from key to key.',
    );

  const value = boilOf(layer.shivers);
  const limit = atScale(bar, take.scale);
  const worst = highest(layer.shivers, ({ movement }) => movement);
  const details = {
    layers: layers.map(({ name, shivers }) => ({ name, movement: boilOf(shivers), changes: shivers.length })),
  };
  if (!worst || value === 0) {
    const points = [1, take.frames - 1].map((frame): Point => [frame, 0]);
    return {
      ...judged(0, limit),
      summary: 'Held lines do not move at all.',
      details,
      plot: { label: PLOTTED, bar: limit, points },
    };
  }
  const moved = worst.strokes.filter(({ movement }) => movement > limit.max).map(({ stroke }) => stroke);
  return {
    ...judged(value, limit),
    summary: `Held lines of ${layer.name} move ${figure(value)} px from one drawing to the next, most on frame ${take.firstNumber + worst.frame}.`,
    worst_frame: worst.frame,
    details,
    plot: {
      label: PLOTTED,
      bar: limit,
      points: layer.shivers.map(({ frame, movement }) => [frame, movement]),
    },
    overlay: linesLayer(
      'Held lines that moved',
      'fault',
      worst.frame,
      onScreen(moved, layer, scene.camera, worst.frame),
    ),
  };
}

/** A silhouette has one edge, of which a part may hold while the rest moves. */
function inPieces(scene: Scene, scale: number): Scene {
  return { ...scene, cels: scene.cels.map((cel) => ({ ...cel, character: recut(cel.character, scale) })) };
}

/** A cycle with its first frame again after its last. */
function withJoin(scene: Scene): Scene {
  const again = (exposure: number[]): number[] => [...exposure, exposure[0] as number];
  const onwards = (path: Point[], exposure: number[]): Point[] => [
    ...path,
    plus(path[0] as Point, lapOf(path, changes(exposure).at(-1) as number)),
  ];
  return {
    ...scene,
    exposure: again(scene.exposure),
    camera: { ...scene.camera, path: onwards(scene.camera.path, scene.exposure) },
    scenery: scene.scenery.map((each) => ({
      ...each,
      exposure: again(each.exposure),
      planes: each.planes.map((path) => onwards(path, each.exposure)),
    })),
  };
}

/** Each change weighs as much as it moves, so those in which only something else was redrawn dilute nothing. */
function boilOf(shivers: Shiver[]): number {
  const movements = shivers.map(({ movement }) => movement);
  return sum(movements.map((movement) => movement ** 2)) / (sum(movements) || 1);
}
