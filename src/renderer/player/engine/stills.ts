import type { Rate } from '../../../common/rate.ts';
import { Reel } from './Reel.ts';

/** Lends each frame's picture in turn, from a decoder of its own. Returns a function that stops it. */
export function fetchStills(
  src: string,
  fps: Rate,
  frames: number[],
  use: (picture: ImageBitmap, index: number) => void,
  onError?: () => void,
): () => void {
  const reel = new Reel(src, fps);
  reel.video.onerror = onError ?? null;
  void (async () => {
    for (const [index, frame] of frames.entries()) {
      const picture = await reel.seek(frame);
      use(picture, index);
      picture.close();
    }
    reel.close();
  })();
  return () => reel.close();
}
