import type { Pose, Rig } from '../../../common/measure/rig.ts';
import type { Camera } from '../scene/types.ts';

/** Where a take's feet, head and joints are. */
export interface Motion {
  rig: Rig;
  /** One for each frame. */
  poses: Pose[];
  camera: Camera;
  origin: 'marked' | 'filed';
  /** The frames that show a new drawing. The rest are holds. */
  drawn: number[];
  warnings: string[];
}
