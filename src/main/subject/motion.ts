// What can be told of footage with no model: where it cuts, and what moves against its background.
import { distance, type Point } from '../../common/geometry.ts';
import { clamp, highest, mean, sum } from '../../common/statistics.ts';
import type { Rect } from '../../common/strip.ts';
import type { Work } from '../../common/work.ts';
import { type Clip, type Grey, greyPictures, type Size, type Span } from '../media/index.ts';

const BLOCK = 8;

const CUT_SIZE = { width: 64, height: 48 };
const CUT_REACH = 5;
/** In 255: how unlike a picture must be to the one before, wherever its parts are looked for. */
const CUT_ERROR = 8;
/** And how many times more so than the pictures near it. A flash or a whip pan is unlike more than once. */
const CUT_RATIO = 2;
const CUT_NEIGHBOURS = 3;
/** A picture that only repeats the one before says nothing of how fast the shot moves. */
const REPEAT_ERROR = 0.5;
const LONGEST_HOLD = 8;

const GUESS_SIDE = 256;
const GUESS_REACH = 12;
const GUESS_GAP = 2;
/** In 255: how much worse a block must match where the camera would put it than at its best. */
const MOVING_ERROR = 3;
const LEAST_BLOCKS = 3;
/** In pixels a picture, at that size. */
const TRAVELLING = 2;

interface Match {
  /** The block's corner. */
  at: Point;
  shift: Point;
  error: number;
}

/** The first picture after each cut. */
export async function findCuts(clip: Clip, span: Span, { signal, report }: Work): Promise<number[]> {
  const errors: number[] = [];
  let before: Grey | undefined;
  for await (const grey of greyPictures(clip, CUT_SIZE, signal, span)) {
    report?.({ label: 'Looking for cuts', done: errors.length, total: span.end - span.start });
    errors.push(before ? mean(matchBlocks(grey, before, CUT_REACH).map(({ error }) => error)) : 0);
    before = grey;
  }
  return errors.flatMap((error, index) => {
    const changes = (from: number, to: number): number[] =>
      errors.slice(Math.max(0, from), to).filter((other) => other > REPEAT_ERROR);
    const near = [
      ...changes(index - LONGEST_HOLD, index).slice(-CUT_NEIGHBOURS),
      ...changes(index + 1, index + 1 + LONGEST_HOLD).slice(0, CUT_NEIGHBOURS),
    ];
    return error > Math.max(CUT_ERROR, CUT_RATIO * Math.max(...near)) ? span.start + index : [];
  });
}

/** A box, in the clip's pixels, round the thing that most plainly moves otherwise than the background. */
export async function findMover(clip: Clip, place: number, signal?: AbortSignal): Promise<Rect | null> {
  const blocks = (side: number): number =>
    Math.max(1, Math.round((side * GUESS_SIDE) / Math.max(clip.width, clip.height) / BLOCK));
  const size = { width: BLOCK * blocks(clip.width), height: BLOCK * blocks(clip.height) };
  const way = place < clip.starts.length - 1 ? 1 : -1;
  const span = {
    start: Math.max(0, place - GUESS_GAP),
    end: Math.min(clip.starts.length, place + GUESS_GAP + 1),
  };
  const greys = await Array.fromAsync(greyPictures(clip, size, signal, span));
  const a = greys[place - span.start] as Grey;
  const across = (gap: number): { b: Grey; matches: Match[]; camera: (at: Point) => Point } => {
    const b = greys[clamp(place + way * gap - span.start, 0, greys.length - 1)] as Grey;
    const matches = matchBlocks(a, b, GUESS_REACH);
    return { b, matches, camera: cameraOf(matches, size) };
  };
  // A travelling camera soon parts near scenery from far, and all of that seems to move.
  const next = across(1);
  const isTravelling = distance(next.camera([size.width / 2, size.height / 2])) >= TRAVELLING;
  const { b, matches, camera } = isTravelling ? next : across(GUESS_GAP);
  const moving = matches.filter(({ at, error }) => {
    const [x, y] = camera(at);
    const [toX, toY] = [at[0] + x, at[1] + y];
    // The camera takes this block out of the picture.
    if (toX < 0 || toY < 0 || toX > size.width - BLOCK || toY > size.height - BLOCK) return false;
    const near = [Math.floor, Math.ceil].flatMap((across) =>
      [Math.floor, Math.ceil].map((down) => blockError(a, b, at, across(x), down(y))),
    );
    return Math.min(...near) > error + MOVING_ERROR;
  });
  const group = highest(groupsOf(moving.map(({ at }) => at)), (each) =>
    sum(each.map((at) => centrality(at, size))),
  );
  if (!group || group.length < LEAST_BLOCKS) return null;
  const [[left, right], [top, bottom]] = [clip.width / size.width, clip.height / size.height].map(
    (scale, axis) => {
      const places = group.map((at) => at[axis] as number);
      return [Math.round(scale * Math.min(...places)), Math.round(scale * (Math.max(...places) + BLOCK))];
    },
  ) as [Point, Point];
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Where each block of `a` lies in `b`. */
function matchBlocks(a: Grey, b: Grey, reach: number): Match[] {
  const matches: Match[] = [];
  for (let y = 0; y < a.height; y += BLOCK) {
    for (let x = 0; x < a.width; x += BLOCK) {
      const at: Point = [x, y];
      let best: Match = { at, shift: [0, 0], error: blockError(a, b, at, 0, 0) };
      for (let down = Math.max(-reach, -y); down <= Math.min(reach, a.height - BLOCK - y); down++) {
        for (let across = Math.max(-reach, -x); across <= Math.min(reach, a.width - BLOCK - x); across++) {
          const error = blockError(a, b, at, across, down);
          if (error < best.error) best = { at, shift: [across, down], error };
        }
      }
      matches.push(best);
    }
  }
  return matches;
}

function blockError(
  { data: a, width }: Grey,
  { data: b }: Grey,
  at: Point,
  across: number,
  down: number,
): number {
  const offset = down * width + across;
  let total = 0;
  for (let row = 0, start = at[1] * width + at[0]; row < BLOCK; row++, start += width)
    for (let pixel = start; pixel < start + BLOCK; pixel++)
      total += Math.abs((a[pixel] as number) - (b[pixel + offset] as number));
  return total / BLOCK ** 2;
}

/** The slant, zoom and shift that most blocks agree on, of those that three blocks far apart give. */
function cameraOf(matches: Match[], size: Size): (at: Point) => Point {
  const pick = (turn: number): Match => matches[Math.floor((turn % 1) * matches.length)] as Match;
  // Steps that never repeat spread the trials evenly, and the same on every run.
  const trials = Array.from({ length: 300 }, (_, trial) =>
    through(pick(trial * 0.8191725), pick(trial * 0.6710436), pick(trial * 0.5497005)),
  );
  // The subject is seldom at the edges.
  const support = (camera: (at: Point) => Point): number =>
    sum(matches.map(({ at, shift }) => (distance(camera(at), shift) <= 1 ? 2 - centrality(at, size) : 0)));
  return highest(trials, support) as (at: Point) => Point;
}

function through(a: Match, b: Match, c: Match): (at: Point) => Point {
  const area = (p: Point, q: Point, r: Point): number =>
    (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
  const whole = area(a.at, b.at, c.at);
  if (whole === 0) return () => a.shift;
  return (at) => {
    const [u, v] = [area(at, b.at, c.at) / whole, area(a.at, at, c.at) / whole];
    const along = (axis: 0 | 1): number =>
      u * a.shift[axis] + v * b.shift[axis] + (1 - u - v) * c.shift[axis];
    return [along(0), along(1)];
  };
}

/** 1 in the middle of the picture, and 0 at its edge. */
function centrality([x, y]: Point, { width, height }: Size): number {
  return Math.sin((Math.PI * (x + BLOCK / 2)) / width) * Math.sin((Math.PI * (y + BLOCK / 2)) / height);
}

/** Blocks that touch, even at a corner. */
function groupsOf(blocks: Point[]): Point[][] {
  const left = new Set(blocks);
  const groups: Point[][] = [];
  for (const seed of left) {
    const group = [seed];
    left.delete(seed);
    for (const member of group)
      for (const other of left)
        if (distance(member, other) < 1.5 * BLOCK && left.delete(other)) group.push(other);
    groups.push(group);
  }
  return groups;
}
