// One frame of a blind strip, larger and without loss, for a critic who has paused and zoomed in.

import { partHeader } from '../../../common/streams.ts';
import { MAX_HEIGHT } from '../clip.ts';
import { stillOf } from '../pictures/stills.ts';
import { planTimeline, type StripRequest } from './build.ts';
import type { StripInput } from './input.ts';
import { fittingHeight, layOut } from './layout.ts';

/** Of all the panels together: two at 4K. A phone must hold them. */
const MAX_PIXELS = 2 * 3840 * 2160;

/**
 * A PNG of each panel, in parts, from left to right. They come in one piece, so that the wait does not depend
 * on which take is on which side.
 */
export async function blindCloseUp(
  request: StripRequest<string>,
  frame: number,
  signal?: AbortSignal,
): Promise<Buffer<ArrayBuffer>> {
  const { default: sharp } = await import('sharp');
  const { tracks } = planTimeline(request);
  const { boxes } = layOut(request.inputs, closeUpHeight(request.inputs), true);
  const parts: Uint8Array[] = [];
  for (const [index, { panel, look, x }] of boxes.entries()) {
    const { input, pictures, shown } = tracks[index] as (typeof tracks)[number];
    const still = await stillOf(input.clip, pictures.start + (shown[frame] as number), look, signal);
    const left = x - panel.x;
    // Encoding it again leaves out whatever the original's tags put in the still.
    const png = await sharp(still, { ignoreIcc: true })
      .extend({ left, right: panel.width - look.width - left, background: 'white' })
      .png()
      .toBuffer();
    parts.push(partHeader(png.length), png);
  }
  return Buffer.concat(parts);
}

/** That of the smaller take, since a take that was enlarged more than the other would be known by its softness. */
function closeUpHeight(inputs: StripInput[]): number {
  const takes = inputs.filter(({ isSource }) => !isSource).map(({ clip }) => clip.height);
  const aspect = layOut(inputs, MAX_HEIGHT, true).width / MAX_HEIGHT;
  const affordable = Math.floor(Math.sqrt(MAX_PIXELS / aspect));
  return Math.max(fittingHeight(inputs, true), Math.min(...takes, MAX_HEIGHT, affordable));
}
