// From ink to the lines along its middle, and round its solid shapes.
import type { Drawing } from '../../../common/geometry.ts';
import { median } from '../../../common/statistics.ts';
import { scaleOf } from '../specimen.ts';
import { mergeCrossings } from './crossings.ts';
import { type Depth, depthIn } from './depth.ts';
import { join } from './join.ts';
import { LARGE_PIECE } from './pieces.ts';
import { dropSpurs } from './prune.ts';
import { type Sheet, without } from './sheet.ts';
import { insidesOf } from './solids.ts';
import { thin } from './thin.ts';
import { tidy } from './tidy.ts';
import { walk } from './walk.ts';

/** Half-widths. Ink that is mostly broader than the widest pen is a silhouette, and a fine pen outlines it. */
const PENS = { fine: 1, widest: 10 };

export function linesOf(ink: Sheet, pieces: Int32Array[]): { lines: Drawing; halfWidth: number } {
  const depth = depthIn(ink);
  const skeleton = thin(ink);
  const spine = [...skeleton.pixels];
  const depths = spine.map((pixel) => depth(pixel));
  const halfWidth = median(depths);
  const pen = halfWidth > PENS.widest * scaleOf(ink) ? PENS.fine : halfWidth;
  // A dot that was meant is at least as large as the tip of the pen.
  const leastDot = Math.min(LARGE_PIECE, (2 * pen - 1) ** 2);
  const dust = pieces.filter((piece) => piece.length < leastDot).flatMap((piece) => [...piece]);
  const cores = spine.filter((_, index) => (depths[index] as number) > 2 * pen + 3);
  if (cores.length === 0) return { lines: linesAlong(without(skeleton, dust), depth, pen), halfWidth };
  const hollow = without(ink, insidesOf(ink, cores, depth, Math.ceil(pen) + 1).concat(dust));
  return { lines: linesAlong(thin(hollow), depthIn(hollow), pen), halfWidth };
}

function linesAlong(skeleton: Sheet, depth: Depth, pen: number): Drawing {
  const branches = mergeCrossings(dropSpurs(walk(skeleton), depth), skeleton, depth);
  return join(branches, Math.ceil(8 + 4 * pen)).map(tidy);
}
