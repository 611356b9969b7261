/** Decoded frames. When it is full, the one that was used longest ago makes room. */
export class FrameCache {
  readonly capacity: number;
  readonly #pictures = new Map<number, ImageBitmap>();

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  has(frame: number): boolean {
    return this.#pictures.has(frame);
  }

  /** Counts as a use. The picture is only lent: a later `put` may close it. */
  get(frame: number): ImageBitmap | undefined {
    const picture = this.#pictures.get(frame);
    if (!picture) return undefined;
    this.#pictures.delete(frame);
    this.#pictures.set(frame, picture);
    return picture;
  }

  put(frame: number, picture: ImageBitmap): void {
    this.#evict(frame);
    this.#pictures.set(frame, picture);
    const [oldest = frame] = this.#pictures.keys();
    if (this.#pictures.size > this.capacity) this.#evict(oldest);
  }

  clear(): void {
    for (const frame of this.#pictures.keys()) this.#evict(frame);
  }

  #evict(frame: number): void {
    this.#pictures.get(frame)?.close();
    this.#pictures.delete(frame);
  }
}
