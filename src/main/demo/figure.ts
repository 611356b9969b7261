// Puts flesh on a skeleton.
import { between, type Point, plus } from '../../common/geometry.ts';
import type { Animal } from './animals/animal.ts';
import type { Gait } from './gait.ts';
import type { Leg, Skeleton } from './rig.ts';
import { across, blob, limb, lump, oval, rotate, type Shape, shifted } from './shapes.ts';

const DARK = '#2b211c';
const SHUT_EYE = blob('-5,-1 0,2 5,-1 5,1 0,4 -5,1');

/** Shapes that join into one mass, and the marks on it, which end at its edge. */
export interface FigureLayer {
  shapes: Shape[];
  marks: Shape[];
}

/** From far to near. */
export type Figure = FigureLayer[];

export function flesh(animal: Animal, motion: Gait, skeleton: Skeleton): Figure {
  const { onBody, onHead, legs } = skeleton;
  const side = (isFar: boolean): Shape[] =>
    legs.filter((leg) => leg.isFar === isFar).flatMap((leg) => legShapes(animal, leg));
  const onEar = (point: Point): Point => onHead(plus(animal.ear.root, rotate(point, motion.earFlap)));
  return [
    { shapes: side(true), marks: [] },
    {
      shapes: [...tail(animal, skeleton), ...shifted(animal.behindBody, onBody), ...mane(animal, skeleton)],
      marks: [],
    },
    {
      shapes: [...shifted(animal.body, onBody), neck(animal, skeleton), ...side(false)],
      marks: [...shifted(animal.patches, onBody), ...neckPatches(animal, skeleton)],
    },
    { shapes: shifted(animal.behindHead, onHead), marks: [] },
    {
      shapes: shifted(animal.head, onHead),
      marks: shifted([...animal.face, ...eye(animal, motion)], onHead),
    },
    { shapes: shifted([animal.ear.outside], onEar), marks: shifted([animal.ear.inside], onEar) },
  ];
}

function legShapes(animal: Animal, { isFore, isFar, top, knee, fetlock, toe, curl }: Leg): Shape[] {
  const width = animal.legWidth;
  const onFoot = (point: Point): Point => plus(toe, rotate(point, curl));
  const outline = limb([
    [plus(top, [0, -26]), width * 1.4],
    [top, width * (isFore ? 2.1 : 3.2)],
    [between(top, knee, 0.72), width * (isFore ? 1.05 : 1.2)],
    [knee, width * 1.3],
    [between(knee, fetlock, 0.3), width * 0.8],
    [fetlock, width * 0.85],
    [onFoot([-6, -3]), width * 1.15],
  ]);
  return [
    isFar ? { outline, colour: animal.farCoat, pencil: 'hatched' } : { outline, colour: animal.coat },
    ...shifted([animal.hoof], onFoot),
  ];
}

function neck(animal: Animal, { neck: [base, middle, end] }: Skeleton): Shape {
  const [low, mid, high] = animal.neck.radii;
  const outline = limb([
    [between(base, middle, -0.4), low],
    [base, low],
    [middle, mid],
    [between(middle, end, 0.8), high],
    [between(middle, end, 1.1), high],
  ]);
  return { outline, colour: animal.coat };
}

function mane({ mane: colour, neck }: Animal, { neck: [base, middle, end] }: Skeleton): Shape[] {
  if (!colour) return [];
  const [low, mid, high] = neck.radii;
  const crest = (at: Point, radius: number): Point => plus(at, across(base, end, radius));
  const outline = limb([
    [crest(base, low - 4), 3],
    [crest(middle, mid), 6],
    [crest(end, high), 5],
  ]);
  return [{ outline, colour, pencil: 'hatched' }];
}

function neckPatches({ mane: colour }: Animal, { neck: [base, middle, end] }: Skeleton): Shape[] {
  if (!colour) return [];
  return [0.14, 0.3, 0.45, 0.59, 0.72].map((share, index) => {
    const along = between(between(base, middle, share), between(middle, end, share), share);
    const at = plus(along, across(base, end, index % 2 ? 3 : -3));
    return { outline: lump(at, 8 - index * 0.7, 7.5 - index * 0.5, index), colour, pencil: 'hatched' };
  });
}

function tail(animal: Animal, { tail: links }: Skeleton): Shape[] {
  const [last, tip] = links.slice(-2) as [Point, Point];
  const tuft = limb([
    [between(last, tip, 0.4), 1],
    [between(last, tip, 1.2), 8],
    [between(last, tip, 2.2), 0.5],
  ]);
  return [
    { outline: limb(links.map((at, link) => [at, 3.6 - link * 0.45])), colour: animal.coat },
    { outline: tuft, colour: animal.tail.tuft, pencil: 'solid' },
  ];
}

function eye({ eye: at }: Animal, { blinks }: Gait): Shape[] {
  if (blinks)
    return shifted([{ outline: SHUT_EYE, colour: DARK, pencil: 'solid' }], (point) => plus(at, point));
  return [
    { outline: oval(at, 5.4, 6), colour: '#fffdf8' },
    { outline: oval(plus(at, [1.4, 0.3]), 3.1, 3.7), colour: DARK, pencil: 'solid' },
  ];
}
