import { framesPerSecond, type Rate } from '../../../common/rate.ts';

/** Now and then Chromium ends a seek without presenting its frame. Seeking again brings it. */
const PATIENCE_MS = 400;

/** `copy` gives that very frame's picture, if it is called at once. */
export type FrameListener = (frame: number, copy: () => ImageBitmap) => void;

/** A strip in a <video> that is never on the page, addressed by frame instead of by time. */
export class StripVideo {
  readonly video = document.createElement('video');
  readonly #fps: number;
  readonly #canvas = new OffscreenCanvas(1, 1);
  #request = 0;
  #watchdog = 0;

  constructor(src: string, fps: Rate) {
    this.#fps = framesPerSecond(fps);
    Object.assign(this.video, { muted: true, playsInline: true, preload: 'auto', src });
  }

  /** Plays on, and calls `listener` for each frame that the browser presents. */
  play(listener: FrameListener): Promise<void> {
    this.#watch((announced) => {
      if (this.video.readyState < this.video.HAVE_CURRENT_DATA) return;
      // The video may have moved on since it announced the frame. The picture's own time then tells.
      const picture = new VideoFrame(this.video);
      const frame = Math.max(announced, Math.round((picture.timestamp / 1e6) * this.#fps));
      listener(frame, () => this.#copy(picture));
      picture.close();
    });
    return this.video.play();
  }

  stop(): void {
    this.video.cancelVideoFrameCallback(this.#request);
    clearInterval(this.#watchdog);
    this.video.pause();
  }

  /**
   * Resolves with the frame's picture; never, if the reel is put to other work first.
   * The `seeked` event would not do: it can come while the picture is still the old one.
   */
  seek(frame: number): Promise<ImageBitmap> {
    this.stop();
    this.#goTo(frame);
    this.#watchdog = setInterval(() => {
      const { seeking, readyState, HAVE_CURRENT_DATA } = this.video;
      if (!seeking && readyState >= HAVE_CURRENT_DATA && !document.hidden) this.#goTo(frame);
    }, PATIENCE_MS);
    return new Promise((resolve) =>
      this.#watch((presented) => {
        // A first frame can be announced before the video's size is known. The watchdog then brings it again.
        if (presented !== frame || this.video.videoWidth === 0) return;
        this.stop();
        resolve(this.#copy(this.video));
      }),
    );
  }

  /** Frees the decoder now: browsers allow a page only so many. */
  close(): void {
    this.stop();
    this.video.removeAttribute('src');
    this.video.load();
  }

  /** Takes the place of any listener before it. */
  #watch(listener: (frame: number) => void): void {
    this.video.cancelVideoFrameCallback(this.#request);
    this.#request = this.video.requestVideoFrameCallback((_, { mediaTime }) => {
      this.#watch(listener);
      listener(Math.round(mediaTime * this.#fps));
    });
  }

  /** The decoder has only a few pictures of its own to lend. */
  #copy(picture: CanvasImageSource): ImageBitmap {
    const { videoWidth: width, videoHeight: height } = this.video;
    if (this.#canvas.width !== width) Object.assign(this.#canvas, { width, height });
    this.#canvas.getContext('2d', { alpha: false })?.drawImage(picture, 0, 0);
    return this.#canvas.transferToImageBitmap();
  }

  /** Rounding cannot push the middle of a frame into its neighbour. A seek to the same time presents nothing. */
  #goTo(frame: number): void {
    const isThere = Math.abs(this.video.currentTime * this.#fps - (frame + 0.5)) < 0.05;
    this.video.currentTime = (frame + (isThere ? 0.4 : 0.5)) / this.#fps;
  }
}
