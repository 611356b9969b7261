const SHORTEST_MS = 80;

/** A sound as long as the timeline, addressed by frame. */
export class Sound {
  readonly #media: HTMLMediaElement;
  readonly #fps: number;
  #timer = 0;

  constructor(media: HTMLMediaElement, fps: number) {
    this.#media = media;
    this.#fps = fps;
  }

  /** The frame that is being heard, with its fraction. */
  get frame(): number | undefined {
    return this.#media.paused ? undefined : this.#media.currentTime * this.#fps;
  }

  playFrom(frame: number, speed: number): Promise<void> {
    clearTimeout(this.#timer);
    Object.assign(this.#media, { muted: false, playbackRate: speed, currentTime: frame / this.#fps });
    return this.#media.play();
  }

  /** Plays one frame, for long enough to make it out. */
  playUnder(frame: number): void {
    this.playFrom(frame, 1).then(
      () => {
        this.#timer = setTimeout(() => this.stop(), Math.max(SHORTEST_MS, 1000 / this.#fps));
      },
      () => {
        // The next step cut this one short.
      },
    );
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#media.pause();
  }
}
