// The reference viewport, in which a pin has one place whatever screen it was made on.

import type { PinGuide } from '../../../common/formats/pin-guide.ts';
import type { Placement } from '../../../common/formats/placed-mark.ts';
import { pointIn } from '../../../common/review/critic-marks.ts';
import type { Rect } from '../../../common/strip.ts';
import type { Track } from '../../media/strips/encode.ts';
import { shownPart } from './placement.ts';

const VIEWPORT = { width: 390, height: 844 } as const;

export function guideFor(track: Track, { picture, spans }: Placement, recordHash: string): PinGuide {
  const scale = Math.min(VIEWPORT.width / track.panel.width, VIEWPORT.height / track.panel.height);
  const [width, height] = [track.panel.width * scale, track.panel.height * scale];
  const panel = { x: (VIEWPORT.width - width) / 2, y: (VIEWPORT.height - height) / 2, width, height };
  const inViewport = (shares: Rect): Rect => {
    const [x, y] = pointIn(panel, [shares.x, shares.y]).map(tidy) as [number, number];
    return { x, y, width: tidy(shares.width * width), height: tidy(shares.height * height) };
  };
  return {
    format_version: 1,
    viewport: VIEWPORT,
    panel: inViewport({ x: 0, y: 0, width: 1, height: 1 }),
    shown: inViewport(shownPart(track)),
    picture: inViewport(picture),
    record_sha256: recordHash,
    frame: spans[0]?.first as number,
  };
}

/** To a hundredth of a pixel. */
export function tidy(length: number): number {
  return Math.round(length * 100) / 100;
}
