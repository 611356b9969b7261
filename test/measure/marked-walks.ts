// Walks whose points are known on every frame, to mark on the keys and check between them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { between, distance } from '../../src/common/geometry.ts';
import { mean } from '../../src/common/statistics.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { openWithKeys, savePoints } from '../../src/main/lots/takes/annotations.ts';
import { trackPoints } from '../../src/main/measure/track-points.ts';
import { scratch } from '../support/scratch.ts';

export const marksOn = (frames, poses, rig) =>
  frames.flatMap((frame) => rig.map(({ name }) => ({ frame, point: name, at: poses[frame][name] })));

export async function lotWith(take) {
  const { lot } = await createLot(join(scratch(), 'walk'), {});
  await addTake(lot, { name: 'v1', author: 'The Animator', ...take });
  return lot;
}

export async function track(lot, marking, work = {}) {
  await savePoints(lot, 'v1', marking);
  return trackPoints(lot, await openWithKeys(lot, 'v1'), work);
}

/** How far the tracker and a straight line between the keys each are from the truth, on these frames. */
export function errorsOf(tracked, truth, keys, frames, { cycle = false } = {}) {
  return frames.flatMap((frame) => {
    const before = keys.findLast((key) => key < frame);
    const after = keys.find((key) => key > frame) ?? (cycle ? truth.length : before);
    const share = after === before ? 0 : (frame - before) / (after - before);
    return Object.entries(tracked.poses[frame]).map(([point, at]) => ({
      point,
      tracked: distance(at, truth[frame][point]),
      straight: distance(
        between(truth[before][point], truth[after % truth.length][point], share),
        truth[frame][point],
      ),
      isFlagged: tracked.doubtful.some((doubt) => doubt.frame === frame && doubt.point === point),
    }));
  });
}

export function summaryOf(errors, large) {
  const big = errors.filter(({ tracked }) => tracked > large);
  return {
    points: errors.length,
    tracked: mean(errors.map(({ tracked }) => tracked)),
    straight: mean(errors.map(({ straight }) => straight)),
    large: big.length,
    largeFlagged: big.filter(({ isFlagged }) => isFlagged).length,
    flagged: errors.filter(({ isFlagged }) => isFlagged).length,
  };
}

/** A demo take's poses, by the names of the rig of four legs. */
export function demoPoses(path) {
  return JSON.parse(readFileSync(path, 'utf8')).map((pose) => ({
    head: pose.nose,
    shoulder: between(pose.chest, pose.belly_f, 0.5),
    hip: between(pose.belly_h, pose.thigh, 0.5),
    'near knee': pose.knees[0],
    'far knee': pose.knees[1],
    'near hock': pose.knees[2],
    'far hock': pose.knees[3],
    'near forefoot': pose.hooves[0],
    'far forefoot': pose.hooves[1],
    'near hind foot': pose.hooves[2],
    'far hind foot': pose.hooves[3],
  }));
}

/**
 * The Krita manual's walk, model-labelled from enlarged pictures. Each drawing of the legs has the height of the
 * head's middle, then x and y of the hip, the standing knee and heel, and the swinging knee and heel.
 */
const KRITA_LEGS = [
  [120, 307, 260, 361, 324, 408, 380, 257, 339, 218, 383],
  [115, 309, 256, 355, 334, 393, 394, 277, 329, 232, 382],
  [108, 309, 248, 343, 332, 360, 394, 291, 318, 243, 366],
  [104, 308, 247, 335, 342, 346, 391, 298, 323, 252, 358],
  [101, 308, 245, 320, 325, 331, 393, 316, 314, 262, 336],
  [94, 309, 241, 316, 327, 309, 392, 332, 308, 273, 323],
  [88, 309, 240, 307, 321, 295, 394, 350, 311, 279, 323],
  [94, 309, 241, 300, 323, 284, 395, 335, 311, 286, 341],
  [101, 309, 238, 295, 315, 273, 389, 334, 306, 304, 353],
  [104, 309, 243, 289, 327, 261, 393, 333, 304, 312, 361],
  [108, 309, 242, 278, 328, 245, 391, 338, 302, 335, 368],
  [115, 310, 250, 275, 324, 237, 385, 346, 324, 382, 384],
];
/** Its second step skips one drawing of the legs and shows another twice. */
const KRITA_ORDER = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 8, 9, 9, 10, 11];

export const KRITA_KEYS = [0, 6, 12, 18];
export const KRITA_POSES = KRITA_ORDER.map((drawing, frame) => {
  const [head, ...rest] = KRITA_LEGS[drawing];
  const [standing, swinging] = frame < 12 ? ['near', 'far'] : ['far', 'near'];
  const names = ['hip', `${standing} knee`, `${standing} foot`, `${swinging} knee`, `${swinging} foot`];
  const places = names.map((name, index) => [name, rest.slice(2 * index, 2 * index + 2)]);
  return { head: [284, head], ...Object.fromEntries(places) };
});
