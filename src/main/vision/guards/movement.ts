// How much of a picture has really moved: not grain, a boiling line, or a shift of the whole.
import { minus, type Point, scaled } from '../../../common/geometry.ts';
import { clamp } from '../../../common/statistics.ts';
import type { Grey } from '../../media/index.ts';
import { contrastOf, halved } from '../greys.ts';

/** A pixel may differ from all those near its place by this share of their contrast. */
const EDGE_SLACK = 0.5;
/** The camera is sought this far each way, in pixels of a picture that has been halved. */
const CAMERA_REACH = 10;
const PAPER_GRAIN = 2;

/** The share of the picture that has moved, by shades of more than `grain`, once `b` is shifted back. */
export function movedShare(a: Grey, b: Grey, [across, down]: Point, grain: number): number {
  const { width, height } = a;
  const [marginX, marginY] = [1 + Math.abs(across), 1 + Math.abs(down)];
  let moved = 0;
  for (let y = marginY; y < height - marginY; y++) {
    for (let x = marginX; x < width - marginX; x++) {
      const here = y * width + x;
      const there = here + down * width + across;
      const [was, is] = [a.data[here] as number, b.data[there] as number];
      if (Math.abs(was - is) <= grain) continue;
      if (isNew(is, a, here, grain) || isNew(was, b, there, grain)) moved++;
    }
  }
  return moved / (width * height);
}

/** The shift of the whole picture from `a` to `b`, within `reach` pixels of `around`. */
export function shiftBetween(a: Grey, b: Grey, reach: number, around: Point = [0, 0]): Point {
  let best = { shift: around, error: errorAt(a, b, around) };
  for (let down = -reach; down <= reach && best.error > 0; down++) {
    for (let across = -reach; across <= reach; across++) {
      const shift: Point = [around[0] + across, around[1] + down];
      const error = errorAt(a, b, shift);
      if (error < best.error) best = { shift, error };
    }
  }
  return best.shift;
}

export function cameraShift(a: Grey, b: Grey): Point {
  const reach = Math.min(CAMERA_REACH, a.height >> 3, a.width >> 3);
  return shiftBetween(a, b, 1, scaled(shiftBetween(halved(a), halved(b), reach), 2));
}

function isNew(shade: number, { data, width }: Grey, place: number, grain: number): boolean {
  let [darkest, lightest] = [255, 0];
  for (let row = place - width; row <= place + width; row += width) {
    for (let at = row - 1; at <= row + 1; at++) {
      darkest = Math.min(darkest, data[at] as number);
      lightest = Math.max(lightest, data[at] as number);
    }
  }
  return Math.max(darkest - shade, shade - lightest) > Math.max(grain, EDGE_SLACK * (lightest - darkest));
}

/** The mean difference, over every other row and column of what the two have in common. */
function errorAt({ width, height, data: a }: Grey, { data: b }: Grey, [across, down]: Point): number {
  let [total, count] = [0, 0];
  for (let y = Math.max(0, -down); y < Math.min(height, height - down); y += 2) {
    for (let x = Math.max(0, -across); x < Math.min(width, width - across); x += 2, count++)
      total += Math.abs((a[y * width + x] as number) - (b[(y + down) * width + x + across] as number));
  }
  return total / count;
}

/**
 * Whether one picture is the other's drawing again, wherever on the paper it is and however dark. Both have some
 * contrast. It errs towards no: a drawing that is partly off the paper, or on scenery, is another drawing.
 */
export function isSameDrawing(a: Grey, b: Grey): boolean {
  const [one, other] = [inkOn(a), inkOn(b)];
  const [across, down] = minus(other.centre, one.centre).map(Math.round) as Point;
  const { width, height } = a;
  const gain = one.weight / other.weight;
  const data = a.data.map((_, at) => {
    const [x, y] = [(at % width) + across, Math.floor(at / width) + down];
    const shade =
      x >= 0 && x < width && y >= 0 && y < height ? (b.data[y * width + x] as number) : other.paper;
    return clamp(Math.round(one.paper + gain * (shade - other.paper)), 0, 255);
  });
  return movedShare(a, { width, height, data }, [0, 0], Math.max(2, contrastOf(a) / 16)) === 0;
}

/** The paper's shade, and the amount and middle of what differs from it. */
function inkOn({ data, width }: Grey): { paper: number; weight: number; centre: Point } {
  const paper = data.toSorted()[data.length >> 1] as number;
  let [weight, across, down] = [0, 0, 0];
  for (let at = 0; at < data.length; at++) {
    const ink = Math.abs((data[at] as number) - paper);
    if (ink <= PAPER_GRAIN) continue;
    weight += ink;
    across += ink * (at % width);
    down += ink * Math.floor(at / width);
  }
  return { paper, weight, centre: [across / weight, down / weight] };
}
