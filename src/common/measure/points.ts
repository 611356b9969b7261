// The points that an animator marks on a figure, and what the tests make of them.
import type { FigurePoints, PointPosition, RigPoint } from '../formats/marks.ts';
import type { Point } from '../geometry.ts';

/** A run of frames that show one drawing. `drawing` is a hash, the same in any take that shows it. */
export interface Hold {
  frame: number;
  drawing: string;
}

/** The marks that apply to one hold, by point. */
export type PlacedPoints = Map<string, PointPosition>;

interface Doubt {
  frame: number;
  point: string;
}

export interface TrackedPoints {
  rig: Rig;
  /** One for each frame, in the take's pixels. */
  poses: Pose[];
  /** Each is on the first frame of its hold. */
  doubtful: Doubt[];
}

export const MAX_POINTS = 32;
/** A mark is stored to a tenth of a pixel. */
export const ROUNDING = 0.1;
export const UNMARKED: FigurePoints = { rig: [], marks: [] };

/** Named points of one frame, on screen. A point that is hidden or unknown is left out. */
export type Pose = Record<string, Point>;

/** Which of a pose's points are which. */
export interface Rig {
  feet: string[];
  head: string | null;
  segments: Segment[];
}

/** A part that should keep its length: the mean length of its chains of points. */
export interface Segment {
  name: string;
  chains: string[][];
}

/** A leg from the top down. It may hang from a point that is not its own. */
function leg(from: string, knee: string, foot: string): RigPoint[] {
  return [
    { name: knee, kind: 'joint', from },
    { name: foot, kind: 'foot', from: knee },
  ];
}

export const RIGS: Record<'Two legs' | 'Four legs', RigPoint[]> = {
  'Two legs': [
    { name: 'head', kind: 'head', from: 'hip' },
    { name: 'hip', kind: 'joint' },
    ...leg('hip', 'near knee', 'near foot'),
    ...leg('hip', 'far knee', 'far foot'),
  ],
  'Four legs': [
    { name: 'head', kind: 'head', from: 'shoulder' },
    { name: 'shoulder', kind: 'joint' },
    { name: 'hip', kind: 'joint', from: 'shoulder' },
    ...leg('shoulder', 'near knee', 'near forefoot'),
    ...leg('shoulder', 'far knee', 'far forefoot'),
    ...leg('hip', 'near hock', 'near hind foot'),
    ...leg('hip', 'far hock', 'far hind foot'),
  ],
};

/** The rig of those points that have been placed somewhere, so that a head alone is enough to test its arc. */
export function rigOf({ rig, marks }: FigurePoints): Rig {
  const placed = new Set(marks.filter(({ at }) => at).map(({ point }) => point));
  const points = rig.filter(({ name }) => placed.has(name));
  return {
    feet: points.filter(({ kind }) => kind === 'foot').map(({ name }) => name),
    head: points.find(({ kind }) => kind === 'head')?.name ?? null,
    segments: chainsOf(points).map((chain) => ({ name: `${chain[0]} to ${chain.at(-1)}`, chains: [chain] })),
  };
}

/** Each point with the one that it hangs from. A leg is taken whole, as a straight one does not show its knee. */
function chainsOf(points: RigPoint[]): string[][] {
  const named = (name?: string): RigPoint | undefined => points.find((point) => point.name === name);
  const isKnee = ({ name, kind, from }: RigPoint): boolean => {
    const [child, ...others] = points.filter((point) => point.from === name);
    return kind === 'joint' && !!named(from) && child?.kind === 'foot' && others.length === 0;
  };
  return points.flatMap((point) => {
    const parent = named(point.from);
    if (!parent || isKnee(point)) return [];
    return [[...(isKnee(parent) ? [parent.from as string] : []), parent.name, point.name]];
  });
}

/** For each frame, the index of its hold. */
export function holdOnFrames(holds: Hold[], frames: number): number[] {
  return holds.flatMap(({ frame }, index) => Array((holds[index + 1]?.frame ?? frames) - frame).fill(index));
}

/**
 * A mark holds wherever its drawing is shown, but a hold's own marks come first: a walk can use one passing
 * position twice, with the legs changed over. A confirmed mark speaks for its own hold alone.
 */
export function pointsOnHolds(marks: PointPosition[], holds: Hold[], frames: number): PlacedPoints[] {
  const holdOn = holdOnFrames(holds, frames);
  const byHold = Map.groupBy(marks, ({ frame }) => holdOn[frame]);
  const byDrawing = Map.groupBy(
    marks.filter(({ confirmed }) => !confirmed),
    ({ frame }) => holds[holdOn[frame] ?? -1]?.drawing,
  );
  return holds.map(({ drawing }, index) => {
    const all = [...(byDrawing.get(drawing) ?? []).toReversed(), ...(byHold.get(index) ?? [])];
    return new Map(all.map((mark) => [mark.point, mark]));
  });
}

/** The points that one hangs from, nearest first. It stops short of going round a loop twice. */
function ancestorsOf(rig: RigPoint[], point: string): string[] {
  const parentOf = (child: string): string | undefined => rig.find(({ name }) => name === child)?.from;
  const found: string[] = [];
  for (let next = parentOf(point); next !== undefined && !found.includes(next); next = parentOf(next))
    found.push(next);
  return found;
}

/** What is wrong that the schema cannot see, and what to do about it. */
export function pointsFault({ rig, marks }: FigurePoints): string | undefined {
  const names = rig.map(({ name }) => name);
  for (const [index, { name, from }] of rig.entries()) {
    // A pose is an object, which has a "constructor" whether or not one is marked.
    if (name.trim() === '' || name in {}) return `A point cannot be named "${name}". Choose another name.`;
    if (names.indexOf(name) !== index) return `Two points are named "${name}". Rename one.`;
    if (from !== undefined && !names.includes(from))
      return `"${name}" hangs from "${from}", which is not in the rig. Add it, or choose another.`;
    if (ancestorsOf(rig, name).includes(name))
      return `"${name}" hangs from itself. Let one point of the loop hang from nothing.`;
  }
  if (rig.filter(({ kind }) => kind === 'head').length > 1)
    return 'Only one point can be the head. Make the others joints.';
  const stray = marks.find(({ point }) => !names.includes(point));
  return stray && `"${stray.point}" is marked, but is not in the rig. Add it, or remove its marks.`;
}
