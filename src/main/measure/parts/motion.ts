import { isDeepStrictEqual } from 'node:util';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { findPoseFile, poseOf, readAnnotations, readCamera, readPoints } from '../../lots/index.ts';
import { hashFiles } from '../../media/index.ts';
import { type Camera, type Scene, stillPath } from '../../vision/index.ts';
import { isLack, type Lack, notRun } from '../finding.ts';
import { readPoseRows, readRigFile, rigPoses } from '../motion/rigging.ts';
import type { Motion } from '../motion/world.ts';
import type { OpenTestedTake, Supplier } from '../tested-take.ts';
import { trackPoints } from '../track-points.ts';
import { groundPart, NO_GROUND } from './ground.ts';

const UNMARKED: Lack = {
  ...notRun(
    'Mark the feet, head and joints on the keys in the studio, or add the take with a poses file.',
    'points',
  ),
  isUnmarked: true,
};

type Points = Pick<Motion, 'rig' | 'poses' | 'origin' | 'warnings' | 'doubtful'>;

export const motionPart: Supplier<Motion> = {
  depends: async (tested) => {
    const { lot, known } = tested;
    const file = await findPoseFile(tested.lot, tested.known);
    return [
      (await readAnnotations(lot, known.name)).points,
      await readRigFile(lot),
      file && (await hashFiles([file], {})),
      await groundPart.depends(tested),
    ];
  },
  supply: async (tested, work) => {
    const points = (await markedPoints(tested, work)) ?? (await filedPoints(tested));
    if (!points) return UNMARKED;
    if (isLack(points)) return points;
    const { poses, warnings } = points;
    const scene = await tested.part('scene');
    if (
      !isLack(scene) &&
      scene.cels.every(({ character, trace }) => character.length === 0 && !trace?.recall)
    ) {
      return notRun('The take is blank paper, so its points stand for nothing that is drawn.');
    }
    const camera = await cameraOf(tested, scene);
    const drawn = [...poses.keys()].filter((frame) => !isDeepStrictEqual(poses[frame], poses[frame - 1]));
    const isEstimated = camera.origin === 'estimated' && camera.path.some(([x, y]) => x !== 0 || y !== 0);
    const isLost = camera.origin === 'assumed_still' && (await tested.part('ground')) === NO_GROUND;
    const caution = [
      ...(isEstimated ? ["The camera's pan is estimated from the scenery."] : []),
      ...(isLost
        ? [
            "The footage's camera could not be followed, so it is taken to be still. If it moves, add the take with a camera file.",
          ]
        : []),
    ];
    return { ...points, camera, drawn, warnings: [...warnings, ...caution] };
  },
};

/** What the animator has marked is the later word, so it stands before a poses file. */
async function markedPoints({ lot, take }: OpenTestedTake, work: Work): Promise<Points | Lack | null> {
  const copied = new Set(
    (await readPoints(lot, take)).marks.flatMap((mark) => (mark.unchecked ? mark.frame : [])),
  );
  if (copied.size > 0) {
    const drawings = counted(copied.size, 'changed drawing');
    return notRun(
      `The points on ${drawings} were copied from the old take. Check them in the studio.`,
      'points',
    );
  }
  const tracked = await trackPoints(lot, take, work);
  if (!tracked) return null;
  const { rig, poses, doubtful } = tracked;
  const unsure = new Set(doubtful.map(({ frame }) => frame)).size;
  return {
    rig,
    poses,
    origin: 'marked',
    doubtful,
    warnings:
      unsure > 0
        ? [
            `The tracked points are doubtful on ${counted(unsure, 'frame')}. Check those before you trust this.`,
          ]
        : [],
  };
}

async function filedPoints(tested: OpenTestedTake): Promise<Points | Lack | null> {
  const rows = await readPoseRows(tested);
  if (!rows) return null;
  const { width, height } = tested.facts;
  const poses = rows.map(poseOf);
  const points = poses.flatMap((pose) => Object.values(pose));
  const outside = points.filter(([x, y]) => x < 0 || y < 0 || x > width || y > height);
  if (outside.length > points.length / 2) {
    return notRun(
      `Most of the poses lie outside the take's ${width}×${height} pixels, so they are for another size. Mark the points instead.`,
      'points',
    );
  }
  return { ...rigPoses(poses, await readRigFile(tested.lot)), origin: 'filed', warnings: [] };
}

/** Points can be measured even where the character cannot be told from its background. */
async function cameraOf({ lot, known, facts, part }: OpenTestedTake, scene: Scene | Lack): Promise<Camera> {
  const given = await readCamera(lot, known);
  if (given) return { path: given, origin: 'given' };
  if (isLack(scene)) return { path: stillPath(facts.frames), origin: 'assumed_still' };
  if (scene.camera.origin !== 'assumed_still') return scene.camera;
  const ground = await part('ground');
  return isLack(ground) ? scene.camera : ground.camera;
}
