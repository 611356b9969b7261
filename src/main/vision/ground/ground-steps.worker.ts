// How far the ground at the subject's feet moves from each picture of the footage to the next.
import {
  type Box,
  distance,
  medianPoint,
  minus,
  neighbours,
  type Point,
  plus,
} from '../../../common/geometry.ts';
import type { Grey } from '../../media/index.ts';
import { softened } from '../greys.ts';
import { cornerIn, findTemplate, TILE, templateAt } from '../scene/camera/template.ts';

export interface GroundPicture extends Grey {
  /** Round the subject. Null where it is out of view. */
  subject: Box | null;
}

/** The corners that are followed, and the fewest that must agree to within so many pixels. */
const CORNERS = { most: 24, fewest: 6, within: 1 };
/** Ground at another height in the picture is at another depth, so it counts as this many times farther off. */
const DEPTH = 3;
const MARGIN = 6;

/** A step is null where the ground cannot be followed. `expected` is the step before these. */
export default function groundSteps(request: {
  pictures: GroundPicture[];
  expected: Point;
}): (Point | null)[] {
  let { expected } = request;
  return neighbours(request.pictures.map(softened)).map(([before, after]) => {
    const moves: Point[] = [];
    for (const [left, top] of tilesOf(before)) {
      const corner = cornerIn(before, left, top);
      const found = corner && findTemplate(templateAt(before, corner), after, plus(corner, expected));
      if (corner && found && moves.push(minus(found, corner)) === CORNERS.most) break;
    }
    const usual = medianPoint(moves);
    const agreeing = moves.filter((move) => distance(move, usual) <= CORNERS.within);
    if (agreeing.length < CORNERS.fewest) return null;
    expected = medianPoint(agreeing);
    return expected;
  });
}

/** The top left of each tile that is clear of the subject, from its feet outwards. */
function tilesOf({ width, height, subject }: GroundPicture): Point[] {
  const { left, top, right, bottom } = subject ?? {
    left: width / 2,
    right: width / 2,
    top: height,
    bottom: height,
  };
  const tiles: Point[] = [];
  for (let y = 0; y < height; y += TILE)
    for (let x = 0; x < width; x += TILE)
      if (x + TILE < left - MARGIN || x > right + MARGIN || y + TILE < top - MARGIN || y > bottom + MARGIN)
        tiles.push([x, y]);
  const far = ([x, y]: Point): number =>
    distance([x + (TILE - left - right) / 2, DEPTH * (y + TILE / 2 - bottom)]);
  return tiles.sort((a, b) => far(a) - far(b));
}
