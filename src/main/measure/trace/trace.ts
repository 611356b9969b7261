// From a picture of line art to strokes.
import { Refusal } from '../../../common/refusal.ts';
import { median } from '../../../common/statistics.ts';
import type { Grey } from '../../media/grey.ts';
import { simplify } from '../simplify.ts';
import { close } from './close.ts';
import { depthIn } from './depth.ts';
import { inkOf } from './ink.ts';
import { join } from './join.ts';
import { paperOf } from './paper.ts';
import { dropSpurs } from './prune.ts';
import { score } from './score.ts';
import { pointAt } from './sheet.ts';
import { thin } from './thin.ts';
import type { Trace } from './types.ts';
import { walk } from './walk.ts';

const TOLERANCE = 1.1;

/** Refuses what is not line art, calling it `name`. */
export function traceGrey(grey: Grey, name: string = 'The picture'): Trace {
  const paper = paperOf(grey);
  if (paper.bareShare < 0.5) throw new Refusal(`${name} is not line art: too little of it is bare paper.`);
  const ink = close(inkOf(grey, paper));
  if (ink.pixels.length === 0) return { strokes: [], recall: 0, piecesKept: 0, halfWidth: 0, missed: [] };
  const depth = depthIn(ink);
  const skeleton = thin(ink);
  const halfWidth = median(Array.from(skeleton.pixels, depth));
  const branches = dropSpurs(walk(skeleton), depth).map((branch) =>
    branch.map((pixel) => pointAt(ink, pixel)),
  );
  const strokes = join(branches, Math.ceil(4 + 3 * halfWidth)).map((stroke) => simplify(stroke, TOLERANCE));
  return { strokes, halfWidth, ...score(ink, strokes, Math.ceil(halfWidth) + 2) };
}
