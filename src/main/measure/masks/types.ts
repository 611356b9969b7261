import type { Size } from '../../media/clip.ts';

/** The subject as runs along rows, from the top. A run is three numbers: y, the first x and the x after the last. */
export type Silhouette = ArrayLike<number>;

/** A clip's silhouettes, one for each frame, at the size at which they were read. Empty where there is none. */
export interface Matte extends Size {
  silhouettes: Silhouette[];
}

/** One frame of the take, and the subject at the same moment. */
export interface Instant {
  frame: number;
  /** Empty where the footage has no mask. */
  silhouette: Silhouette;
}

/** The silhouettes lie on the take's picture, in its pixels divided by its scale. The size is that picture's. */
export interface Masks extends Size {
  origin: 'given' | 'derived' | 'take';
  /** One after another, at the take's rate. A cycle's frames come round again. */
  instants: Instant[];
  /** How many of the take's frames fall before the footage starts or after it ends. */
  outsideFootage: number;
  warnings: string[];
}
