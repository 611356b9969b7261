// What the subject's silhouette tells the guards, which the footage's pixels cannot.
import { median } from '../../../common/statistics.ts';
import type { Performance } from '../masks/line-up.ts';
import { boundsOf, type Silhouette } from '../masks/silhouette.ts';
import type { TakeFacts } from '../scale.ts';
import type { Scene } from '../scene/scene.ts';
import { bestFit } from '../timing/align.ts';
import { heldPostures, postureOfMask } from '../timing/posture.ts';

export interface PoseEvidence {
  /** How far the subject's shape usually is from its middle one while the take plays, as a share of it. */
  change: number;
  /** How well the take's poses follow the subject's, as it is and played backwards. Both are 0 with no character. */
  forwards: number;
  backwards: number;
}

interface PoseRequest {
  take: TakeFacts;
  performance: Performance;
  scene: Scene | null;
}

export default function poses({ take, performance, scene }: PoseRequest): PoseEvidence {
  const { silhouettes, start, width, height } = performance;
  const filmed = silhouettes.map((silhouette) => postureOfMask(silhouette, performance));
  // A ball that leaves the picture changes its shape too.
  const isWhole = (silhouette: Silhouette): boolean => {
    const { left, top, right } = boundsOf(silhouette);
    return left > 0 && top > 0 && right < width - 1 && boundsOf(silhouette).bottom < height - 1;
  };
  // A still stands for all of the footage from where it is.
  const end = take.frames === 1 || take.isCycle ? Infinity : start + take.frames;
  const shapes = filmed.flatMap((posture, at) =>
    posture && at >= start && at < end && isWhole(silhouettes[at] ?? []) ? [posture.shape] : [],
  );
  const middle = shapes[shapes.length >> 1] ?? new Float32Array();
  const changes = shapes.map((shape) =>
    Math.hypot(...shape.map((cell, at) => cell - (middle[at] as number))),
  );

  const drawn = scene ? heldPostures(scene, take, performance) : [];
  const reversed = drawn
    .map((posture) => ({ ...posture, due: 2 * start + take.frames - posture.due - posture.hold }))
    .reverse();
  return {
    change: median(changes) / Math.hypot(...middle) || 0,
    forwards: bestFit(drawn, filmed, take.fps),
    backwards: bestFit(reversed, filmed, take.fps),
  };
}
