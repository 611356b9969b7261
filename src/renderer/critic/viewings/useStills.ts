import { type RefObject, useEffect, useState } from 'react';
import type { Rate } from '../../../common/rate.ts';
import { fetchStills } from '../../player/engine/stills.ts';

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
    const canvases = [...(holder.current?.querySelectorAll('canvas') ?? [])];
    const paint = (picture: ImageBitmap, index: number): void => {
      const canvas = canvases[index] as HTMLCanvasElement;
      canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
      sight.observe(canvas);
    };
    const stop = fetchStills(src, fps, [...canvases.keys()], paint, () => setFailed(true));
    return () => {
      sight.disconnect();
      stop();
    };
  }, [holder, src, fps]);
  return { seen, hasFailed };
}
