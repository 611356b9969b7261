// Tells in one look-up, roughly, whether a like line passes near a place.
import { boxOf } from '../../../../common/geometry.ts';
import { type Dash, likeSlopes, placeOf } from '../lines/dashes.ts';

const CELL = 2;
/** In cells. Wide enough for a line that boils. */
const REACH = 2;

export class InkMap {
  readonly #slopes: Uint8Array;
  readonly #left: number;
  readonly #top: number;
  readonly #columns: number;

  constructor(dashes: Dash[]) {
    const { left, top, right, bottom } = boxOf(dashes.length > 0 ? dashes.map(placeOf) : [[0, 0]]);
    this.#left = left - (REACH + 0.5) * CELL;
    this.#top = top - (REACH + 0.5) * CELL;
    this.#columns = this.#column(right) + REACH + 1;
    this.#slopes = new Uint8Array(this.#columns * (this.#row(bottom) + REACH + 1));
    for (const dash of dashes) this.#stamp(dash);
  }

  /** Whether the dash, moved by this much, lies along ink. */
  has({ x, y, slope }: Dash, dx: number = 0, dy: number = 0): boolean {
    const column = this.#column(x + dx);
    const cell = this.#row(y + dy) * this.#columns + column;
    if (column < 0 || column >= this.#columns || cell < 0 || cell >= this.#slopes.length) return false;
    return ((this.#slopes[cell] as number) & slope) !== 0;
  }

  #stamp({ x, y, slope }: Dash): void {
    const centre = this.#row(y) * this.#columns + this.#column(x);
    const slopes = likeSlopes(slope);
    for (let down = -REACH; down <= REACH; down++) {
      const across = Math.abs(down) === REACH ? REACH - 1 : REACH;
      const middle = centre + down * this.#columns;
      for (let cell = middle - across; cell <= middle + across; cell++)
        this.#slopes[cell] = (this.#slopes[cell] as number) | slopes;
    }
  }

  #column(x: number): number {
    return Math.floor((x - this.#left) / CELL);
  }

  #row(y: number): number {
    return Math.floor((y - this.#top) / CELL);
  }
}
