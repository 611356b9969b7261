// From a skeleton to its branches.
import { type Pixel, ringAt, type Sheet, stepsRound } from './sheet.ts';

/** Pixels from one tip or fork to the next, both included. A loop ends where it began, and a dot is one pixel. */
export type Branch = Pixel[];

/** A corner is a link only where neither side beside it is, or each step of a stair would be a fork. */
const LINKS = Uint8Array.from({ length: 256 }, (_, ring) => {
  const sides = ring & 0b01010101;
  return ring & ~((sides << 1) | (sides >> 1) | (sides << 7));
});

export function walk(skeleton: Sheet): Branch[] {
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
