import { type RefObject, useEffect, useState } from 'react';
import type { Rate } from '../../../common/rate.ts';
import { Reel } from '../../player/engine/Reel.ts';

/** How much of a still must be on screen for it to have been seen. */
const IN_SIGHT = 0.5;

interface Stills {
  seen: number;
  hasFailed: boolean;
}

/** Paints each frame of a strip on one of the holder's canvases, and counts those that have come into sight. */
export function useStills(holder: RefObject<HTMLElement | null>, src: string, fps: Rate): Stills {
  const [seen, setSeen] = useState(0);
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    const sighted = new Set<Element>();
    const sight = new IntersectionObserver(
      (entries) => {
        for (const { target, intersectionRatio } of entries)
          if (intersectionRatio >= IN_SIGHT) sighted.add(target);
        setSeen(sighted.size);
      },
      { threshold: IN_SIGHT },
    );
    const reel = new Reel(src, fps);
    reel.video.onerror = () => setFailed(true);
    const paint = async (canvases: HTMLCanvasElement[]): Promise<void> => {
      for (const [frame, canvas] of canvases.entries()) {
        const picture = await reel.seek(frame);
        canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
        picture.close();
        sight.observe(canvas);
      }
    };
    void paint([...(holder.current?.querySelectorAll('canvas') ?? [])]);
    return () => {
      sight.disconnect();
      reel.close();
    };
  }, [holder, src, fps]);
  return { seen, hasFailed };
}
