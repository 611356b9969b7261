import type { Point } from '../../../common/geometry.ts';
import type { Shape } from '../shapes.ts';

/**
 * A design, facing right. The body is measured from the ground under its middle, the neck from its base,
 * the head from the end of the neck, the ear from its root and the hoof from its toe.
 */
export interface Animal {
  /** Pixels covered in one cycle of the walk. */
  stride: number;
  coat: string;
  farCoat: string;
  /** The colour of the mane and of the patches under it, if it has them. */
  mane?: string;
  body: Shape[];
  behindBody: Shape[];
  patches: Shape[];
  shoulder: Point;
  hip: Point;
  legWidth: number;
  hoof: Shape;
  tail: { root: Point; length: number; tuft: string };
  neck: { base: Point; middle: Point; end: Point; radii: [number, number, number] };
  head: Shape[];
  behindHead: Shape[];
  face: Shape[];
  eye: Point;
  nose: Point;
  ear: { root: Point; outside: Shape; inside: Shape };
}
