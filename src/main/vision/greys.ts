// Small changes to grey pictures. Each returns a new one.
import type { Grey } from '../media/index.ts';

/** Evens out grain, and the way that a thin line falls on the pixels. */
export function softened<T extends Grey>(picture: T): T {
  const { width, height, data } = picture;
  const soft = new Uint8Array(data.length);
  const column = new Uint16Array(width);
  for (let y = 0; y < height; y++) {
    const [above, row, below] = [Math.max(y - 1, 0) * width, y * width, Math.min(y + 1, height - 1) * width];
    for (let x = 0; x < width; x++)
      column[x] = (data[above + x] as number) + 2 * (data[row + x] as number) + (data[below + x] as number);
    for (let x = 0; x < width; x++) {
      const beside = (column[Math.max(x - 1, 0)] as number) + (column[Math.min(x + 1, width - 1)] as number);
      soft[row + x] = (beside + 2 * (column[x] as number) + 8) >> 4;
    }
  }
  return { ...picture, data: soft };
}

export function halved<T extends Grey>(picture: T): T {
  const { data } = softened(picture);
  const [width, height] = [picture.width >> 1, picture.height >> 1];
  const half = new Uint8Array(width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) half[y * width + x] = data[2 * (y * picture.width + x)] as number;
  return { ...picture, width, height, data: half };
}

/** How steeply the shade changes at each pixel, as an edge filter shows it. */
export function edgesOf<T extends Grey>(picture: T): T {
  const { width, data } = picture;
  const slope = (at: number, step: number): number =>
    (data[at + step] ?? (data[at] as number)) - (data[at - step] ?? (data[at] as number));
  const edges = data.map((_, at) => Math.min(255, 2 * Math.hypot(slope(at, 1), slope(at, width))));
  return { ...picture, data: edges };
}

export function mirrored<T extends Grey>(picture: T): T {
  const data = picture.data.slice();
  for (let row = 0; row < data.length; row += picture.width)
    data.subarray(row, row + picture.width).reverse();
  return { ...picture, data };
}

/** Both runs of pictures at the narrower one's width, one centred on the other. */
export function overlapping<T extends Grey>(a: T[], b: T[]): [T[], T[]] {
  const width = Math.min(a[0]?.width ?? 0, b[0]?.width ?? 0);
  const middle = (picture: T): T => {
    const data = new Uint8Array(width * picture.height);
    for (let y = 0, from = (picture.width - width) >> 1; y < picture.height; y++, from += picture.width)
      data.set(picture.data.subarray(from, from + width), y * width);
    return { ...picture, width, data };
  };
  return [a.map(middle), b.map(middle)];
}

/** The lightest shade less the darkest. */
export function contrastOf({ data }: Grey): number {
  let [darkest, lightest] = [255, 0];
  for (let at = 0; at < data.length; at++) {
    darkest = Math.min(darkest, data[at] as number);
    lightest = Math.max(lightest, data[at] as number);
  }
  return lightest - darkest;
}
