// From ink to its skeleton, and from a skeleton to its branches.
import { type Bitmap, type Pixel, ringAt, stepsRound, withBits } from './bitmap.ts';

/** Pixels from one tip or fork to the next, both included. A loop ends where it began, and a dot is one pixel. */
export type Branch = Pixel[];

/** A corner is a link only where neither side beside it is, or each step of a stair would be a fork. */
const LINKS = Uint8Array.from({ length: 256 }, (_, ring) => {
  const sides = ring & 0b01010101;
  return ring & ~((sides << 1) | (sides >> 1) | (sides << 7));
});

interface Queue {
  pixels: Int32Array;
  length: number;
  /** Set for each pixel that is in it. */
  holds: Uint8Array;
}

/** For each ring of neighbours, a bit for each pass that removes the pixel. */
const REMOVED_BY = Uint8Array.from({ length: 256 }, (_, ring) => {
  const [n, ne, e, se, s, sw, w, nw] = [0, 1, 2, 3, 4, 5, 6, 7].map((bit) => !!((ring >> bit) & 1));
  const count = (...facts: unknown[]): number => facts.filter(Boolean).length;
  const branches = count(!n && (ne || e), !e && (se || s), !s && (sw || w), !w && (nw || n));
  const bulk = Math.min(count(nw || n, ne || e, se || s, sw || w), count(n || ne, e || se, s || sw, w || nw));
  if (branches !== 1 || bulk < 2 || bulk > 3) return 0;
  return (w && (s || sw || !nw) ? 0 : 1) | (e && (n || ne || !se) ? 0 : 2);
});

export function branchesOf(skeleton: Bitmap): Branch[] {
  const steps = stepsRound(skeleton);
  const linksAt = (pixel: Pixel): number => LINKS[ringAt(skeleton, pixel)] as number;
  const walked = new Uint8Array(skeleton.bits.length);
  const openAt = (pixel: Pixel): number => linksAt(pixel) & ~(walked[pixel] as number);
  const isOnTheWay = (pixel: Pixel): boolean => hasTwoBits(linksAt(pixel));

  const follow = (start: Pixel): Branch => {
    const branch = [start];
    let pixel = start;
    do {
      const way = 31 - Math.clz32(openAt(pixel));
      walked[pixel] = (walked[pixel] as number) | (1 << way);
      pixel += steps[way] as number;
      walked[pixel] = (walked[pixel] as number) | (1 << (way ^ 4));
      branch.push(pixel);
    } while (pixel !== start && isOnTheWay(pixel));
    return branch;
  };

  const branches: Branch[] = [];
  for (const pixel of skeleton.pixels) {
    if (isOnTheWay(pixel)) continue;
    if (!linksAt(pixel)) branches.push([pixel]);
    while (openAt(pixel)) branches.push(follow(pixel));
  }
  // What is left is loops, with no tip or fork to start from.
  for (const pixel of skeleton.pixels) if (openAt(pixel)) branches.push(follow(pixel));
  return branches;
}

export function endsOf(branch: Branch): [Pixel, Pixel] {
  return [branch[0] as Pixel, branch.at(-1) as Pixel];
}

/** How many ends of branches meet at each tip and fork. */
export function meetingsOf(branches: Branch[]): Map<Pixel, number> {
  const meeting = new Map<Pixel, number>();
  for (const pixel of branches.flatMap(endsOf)) meeting.set(pixel, (meeting.get(pixel) ?? 0) + 1);
  return meeting;
}

function hasTwoBits(bits: number): boolean {
  const rest = bits & (bits - 1);
  return rest !== 0 && (rest & (rest - 1)) === 0;
}

/**
 * Guo and Hall's thinning in two alternating passes (1989), visiting only the pixels that may yet go. The ink's
 * skeleton: lines one pixel wide, with the same pieces and holes.
 */
export function thin(ink: Bitmap): Bitmap {
  const sheet = { ...ink, bits: ink.bits.slice() };
  const queue = { pixels: ink.pixels.slice(), length: ink.pixels.length, holds: ink.bits.slice() };
  const doomed = new Int32Array(queue.length);
  for (let pass = 1; queue.length > 0; pass ^= 3)
    remove(sheet, doomed.subarray(0, sift(sheet, queue, pass, doomed)), queue);
  return withBits(ink, sheet.bits);
}

/** Moves what this pass removes to `doomed`, and counts it. Only what the other pass would remove stays queued. */
function sift(sheet: Bitmap, queue: Queue, pass: number, doomed: Int32Array): number {
  const { pixels, length, holds } = queue;
  let count = 0;
  queue.length = 0;
  for (let index = 0; index < length; index++) {
    const pixel = pixels[index] as Pixel;
    const passes = REMOVED_BY[ringAt(sheet, pixel)] as number;
    if (passes & pass) doomed[count++] = pixel;
    else if (passes) pixels[queue.length++] = pixel;
    else holds[pixel] = 0;
  }
  return count;
}

function remove(sheet: Bitmap, doomed: Int32Array, queue: Queue): void {
  const { bits } = sheet;
  const steps = stepsRound(sheet);
  for (let index = 0; index < doomed.length; index++) {
    bits[doomed[index] as Pixel] = 0;
    for (let way = 0; way < 8; way++) {
      const neighbour = (doomed[index] as Pixel) + (steps[way] as number);
      if (!bits[neighbour] || queue.holds[neighbour]) continue;
      queue.holds[neighbour] = 1;
      queue.pixels[queue.length++] = neighbour;
    }
  }
}
