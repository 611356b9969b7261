// The footage's pictures, a few at a time and in either direction.
import sharp from 'sharp';
import type { Rect } from '../../common/strip.ts';
import { type Clip, decodedPictures, type Size, type Span } from '../media/index.ts';
import { standardSize } from '../vision/index.ts';
import { SIDE } from './model/layers.ts';

const BATCH = 24;

/** Its places are stored pictures, of which a clip may have fewer than frames. */
export class Reel {
  readonly clip: Clip;
  readonly span: Span;
  /** At which the pictures are read, and the masks kept. */
  readonly size: Size;
  readonly #signal?: AbortSignal;
  #held = new Map<number, Buffer>();

  constructor(clip: Clip, span: Span, signal?: AbortSignal) {
    this.clip = clip;
    this.span = span;
    this.size = standardSize(clip);
    this.#signal = signal;
  }

  /** As RGB. */
  async picture(place: number): Promise<Buffer> {
    if (!this.#held.has(place)) await this.#read(place);
    return this.#held.get(place) as Buffer;
  }

  /** Part of a picture, stretched to the model's square. */
  async view(place: number, { x, y, width, height }: Rect): Promise<Buffer> {
    return sharp(await this.picture(place), { raw: { ...this.size, channels: 3 } })
      .extract({ left: x, top: y, width, height })
      .resize(SIDE, SIDE, { fit: 'fill' })
      .raw()
      .toBuffer();
  }

  /** From the pixels that are read to the clip's own. */
  inFootage({ x, y, width, height }: Rect): Rect {
    const [across, down] = [this.clip.width / this.size.width, this.clip.height / this.size.height];
    return { x: x * across, y: y * down, width: width * across, height: height * down };
  }

  /** Reads on in the direction of travel. It keeps the picture just behind, which may have been stepped over. */
  async #read(place: number): Promise<void> {
    const [first = place] = this.#held.keys();
    const from = place < first ? place + 2 - BATCH : place - 1;
    const pictures = { start: Math.max(this.span.start, from), end: Math.min(this.span.end, from + BATCH) };
    const { width, height } = this.size;
    this.#held = new Map();
    const cut = { clip: this.clip, pictures, look: { width, height } };
    for await (const data of decodedPictures(cut, 'rgb24', 3 * width * height, this.#signal))
      this.#held.set(pictures.start + this.#held.size, Buffer.from(data));
  }
}
