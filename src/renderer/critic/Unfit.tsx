// A browser that cannot show the right frames is told so, before it takes a seat.

import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';

const TOO_OLD =
  'This browser is too old to show the frames exactly. Open the review in Safari 16.4, Chrome or Edge 111, Firefox 132, or anything later.';
const NO_READING =
  'This browser stops pages from reading their own pictures, which is how this one knows each frame. Allow this page to use the canvas and reload, or open it in another browser.';

const GREY = 128;
/** Some browsers add a little noise to what is read, which does no harm. */
const NOISE = 16;

/** Why this browser cannot be used, if it cannot. */
export function browserFault(): string | null {
  const isRecent =
    'OffscreenCanvas' in window &&
    'CompressionStream' in window &&
    'requestVideoFrameCallback' in HTMLVideoElement.prototype &&
    CSS.supports('color', 'color-mix(in srgb, red, blue)');
  const context = isRecent ? new OffscreenCanvas(8, 8).getContext('2d') : null;
  if (!context) return TOO_OLD;
  context.fillStyle = `rgb(${GREY} ${GREY} ${GREY})`;
  context.fillRect(0, 0, 8, 8);
  const { data } = context.getImageData(0, 0, 8, 8);
  return data.every((value, at) => at % 4 === 3 || Math.abs(value - GREY) <= NOISE) ? null : NO_READING;
}

export function Unfit({ fault }: { fault: string }): ReactElement {
  return (
    <main className="note">
      <TriangleAlert />
      <h1>Blind review</h1>
      <p role="alert">{fault}</p>
    </main>
  );
}
