import { type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import type { LotSummary } from '../../../common/lot.ts';
import { withQuery } from '../location.ts';
import { Picture } from '../Poster.tsx';

/** A card that is only scrolled past, or crossed by the pointer, asks for no picture. */
const LINGER_MS = 120;

/** The lot's picture, which scrubs under the pointer. */
export function Cover({ lot: { key, cover } }: { lot: LotSummary }): ReactElement {
  const [isHovered, setHovered] = useState(false);
  const [isInSight, isScrubbing] = [useLingering(true), useLingering(isHovered)];
  const video = useRef<HTMLVideoElement>(null);
  const share = useRef(0.5);
  const moves = cover.take !== null || cover.has_footage;
  const url = (route: string): string => withQuery(`api/lots/${key}/${route}`, { take: cover.take });
  const still = cover.has_image ? `api/lots/${key}/cover` : moves ? url('poster') : null;

  const seek = (): void => {
    if (video.current?.duration) video.current.currentTime = share.current * video.current.duration;
  };
  const follow = ({ clientX, currentTarget, pointerType }: PointerEvent<HTMLElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    share.current = (clientX - left) / width;
    setHovered(pointerType !== 'touch');
    seek();
  };
  return (
    <div className="cover" onPointerMove={follow} onPointerLeave={() => setHovered(false)}>
      {isInSight || !still ? <Picture src={still} /> : <span className="poster" />}
      {moves && isScrubbing && (
        <video ref={video} src={url('flipbook')} muted preload="auto" onLoadedMetadata={seek} />
      )}
    </div>
  );
}

/** True once `value` has been so for a moment. */
function useLingering(value: boolean): boolean {
  const [hasLingered, setLingered] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLingered(value), value ? LINGER_MS : 0);
    return () => clearTimeout(timer);
  }, [value]);
  return value && hasLingered;
}
