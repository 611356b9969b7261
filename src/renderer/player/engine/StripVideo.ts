import { framesPerSecond } from '../../../common/rate.ts';
import { readStamp, stampRect } from '../../../common/stamp.ts';
import type { Rect, StripLayout } from '../../../common/strip.ts';

/** Now and then a browser ends a seek without presenting its frame. Seeking again brings it. */
const PATIENCE_MS = 400;

/** `keep` gives that very frame's picture, if it is called at once. */
export type FrameListener = (frame: number, keep: () => ImageBitmap) => void;

/**
 * A strip in a <video> that is never on the page, addressed by frame instead of by time. A picture is
 * known by its stamp, and never by what the browser says of it.
 */
export class StripVideo {
  readonly video = document.createElement('video');
  readonly #fps: number;
  readonly #stamp: Rect;
  readonly #canvas = new OffscreenCanvas(1, 1);
  #job = new AbortController();

  constructor(src: string, strip: StripLayout) {
    this.#fps = framesPerSecond(strip.fps);
    this.#stamp = stampRect(strip.panels);
    Object.assign(this.video, { muted: true, playsInline: true, preload: 'auto', src });
    // On a page that has not been touched, an iPhone otherwise loads no pictures.
    this.video.load();
  }

  /** Plays on, and calls `listener` for each frame that the browser presents. */
  play(listener: FrameListener): Promise<void> {
    this.stop();
    this.#watch(listener, this.#job.signal);
    return this.video.play();
  }

  stop(): void {
    this.#job.abort();
    this.#job = new AbortController();
    this.video.pause();
  }

  /** Resolves with the frame's picture; never, if the video is put to other work first. */
  seek(frame: number): Promise<ImageBitmap> {
    this.stop();
    const { video } = this;
    const { signal } = this.#job;
    return new Promise((resolve) => {
      const take: FrameListener = (found, keep) => {
        if (found !== frame) return;
        this.stop();
        resolve(keep());
      };
      // Browsers differ in which of these tells that the picture has come, and some tell too soon.
      this.#watch(take, signal);
      video.addEventListener('seeked', () => this.#look(take), { signal });
      let [stalls, mostStalls] = [0, 1];
      const watchdog = setInterval(() => {
        if (video.readyState < video.HAVE_METADATA || document.hidden) return;
        if (!video.seeking) this.#look(take);
        else if (video.readyState < video.HAVE_FUTURE_DATA || ++stalls < mostStalls) return;
        else {
          // WebKit may have all that it needs and still never end a seek back from the last frame.
          [stalls, mostStalls] = [0, mostStalls * 2];
          video.defaultPlaybackRate = video.playbackRate;
          video.load();
        }
        if (!signal.aborted) this.#goTo(frame);
      }, PATIENCE_MS);
      signal.addEventListener('abort', () => clearInterval(watchdog));
      this.#goTo(frame);
    });
  }

  /** Frees the decoder now: browsers allow a page only so many. */
  close(): void {
    this.stop();
    this.video.removeAttribute('src');
    this.video.load();
  }

  #watch(listener: FrameListener, signal: AbortSignal): void {
    let request = 0;
    const next = (): void => {
      request = this.video.requestVideoFrameCallback(() => {
        next();
        this.#look(listener);
      });
    };
    next();
    signal.addEventListener('abort', () => this.video.cancelVideoFrameCallback(request));
  }

  /** The picture is copied first and read afterwards, since the video can move on in between. */
  #look(listener: FrameListener): void {
    const { videoWidth: width, videoHeight: height } = this.video;
    // Unless told, Chromium stops using the graphics card for a canvas that is read.
    const context = this.#canvas.getContext('2d', { alpha: false, willReadFrequently: false });
    if (!context || width === 0) return;
    if (this.#canvas.width !== width) Object.assign(this.#canvas, { width, height });
    context.drawImage(this.video, 0, 0);
    const stamp = this.#stamp;
    const frame = readStamp(context.getImageData(stamp.x, stamp.y, stamp.width, stamp.height).data);
    if (frame !== undefined) listener(frame, () => this.#canvas.transferToImageBitmap());
  }

  /** Rounding cannot push the middle of a frame into its neighbour. A seek to the same time presents nothing. */
  #goTo(frame: number): void {
    const isThere = Math.abs(this.video.currentTime * this.#fps - (frame + 0.5)) < 0.05;
    this.video.currentTime = (frame + (isThere ? 0.4 : 0.5)) / this.#fps;
  }
}
