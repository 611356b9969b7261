// The subject on one frame, from its clicks or its box.
import type { Point } from '../../common/geometry.ts';
import { Refusal } from '../../common/refusal.ts';
import { highest, percentile } from '../../common/statistics.ts';
import type { Rect } from '../../common/strip.ts';
import { MOST_CLICKS, type SubjectPrompt } from '../../common/subject.ts';
import type { Size } from '../media/index.ts';
import { boundsOf, eachRun, type Silhouette } from '../vision/index.ts';
import type { Features, Hint, Proposal, Sam } from './model/sam.ts';
import type { Reel } from './reel.ts';
import { areaOf, edgeShare, silhouetteIn, wholeOf } from './shapes.ts';

export interface Outlined {
  features: Features;
  proposal: Proposal;
  silhouette: Silhouette;
}

/** What covers more of the picture's edge than this is the ground, the sky or a wall. */
const MOST_EDGE = 0.3;
const LEAST_AREA = 16;
/** In 255, between the two sides of the outline. */
const LEAST_CONTRAST = 4;
const CONTRAST_REACH = 6;

/** The last picture that was clicked, so that the next click need not wait for the encoder. */
let seen: { key: string; features: Features; picture: Buffer } | undefined;

export async function lookAt(sam: Sam, reel: Reel, place: number): Promise<NonNullable<typeof seen>> {
  const key = `${reel.clip.digest} ${place}`;
  if (seen?.key === key) return seen;
  const features = await sam.look(await reel.view(place, wholeOf(reel.size)));
  seen = { key, features, picture: await reel.picture(place) };
  return seen;
}

export function checkPrompt({ box, clicks }: SubjectPrompt, { width, height }: Size): void {
  const pixels = `the picture's ${width}×${height} pixels`;
  if (!box && !clicks.some(({ on }) => on))
    throw new Refusal('Click on what is to be followed, or give a box round it.');
  if (clicks.length > MOST_CLICKS) throw new Refusal(`Give ${MOST_CLICKS} clicks at most. A few are enough.`);
  const stray = clicks.find(({ x, y }) => x < 0 || y < 0 || x > width || y > height);
  if (stray) throw new Refusal(`The click at ${stray.x},${stray.y} is outside ${pixels}.`);
  if (!box) return;
  if (box.width < 2 || box.height < 2) throw new Refusal('The box must be at least 2 pixels wide and high.');
  if (box.x < 0 || box.y < 0 || box.x + box.width > width || box.y + box.height > height)
    throw new Refusal(`The box must lie within ${pixels}. Give its left, top, width and height.`);
}

export async function outline(sam: Sam, reel: Reel, place: number, prompt: SubjectPrompt): Promise<Outlined> {
  const { size } = reel;
  const { features, picture } = await lookAt(sam, reel, place);
  const ask = async (asked: SubjectPrompt): Promise<Outlined[]> =>
    (await sam.point(features, hintsOf(asked, wholeOf(reel.clip)))).map((proposal) => ({
      features,
      proposal,
      silhouette: silhouetteIn({ logits: proposal.logits, view: wholeOf(size) }),
    }));
  let chosen: Outlined | undefined;
  if (prompt.box) [chosen] = await ask(prompt);
  else {
    const first = prompt.clicks.filter(({ on }) => on).slice(0, 1);
    chosen = wholeThing((await ask({ ...prompt, clicks: first })).slice(1), size);
    // Left to themselves, two clicks on a coat mean the coat. A box keeps what the first click found.
    if (chosen && prompt.clicks.length > 1)
      [chosen] = await ask({ ...prompt, box: boxAround(chosen.silhouette, reel) });
  }
  if (chosen && standsOut(chosen.silhouette, picture, size)) return chosen;
  throw new Refusal(
    'Nothing was found there but background. Click on the figure itself or draw a box round it, on a frame where it can be seen.',
  );
}

/** One click may mean a sleeve, a coat or a person. The model is surest of the smallest, but a subject is the largest. */
function wholeThing(readings: Outlined[], size: Size): Outlined | undefined {
  const things = readings.filter(
    ({ silhouette }) => silhouette.length > 0 && edgeShare(silhouette, size) <= MOST_EDGE,
  );
  const surest = highest(readings, ({ proposal }) => proposal.score) as Outlined;
  return things.includes(surest) ? highest(things, ({ silhouette }) => areaOf(silhouette)) : undefined;
}

/** In the footage's pixels. */
export function boxAround(silhouette: Silhouette, reel: Reel): Rect {
  const { left, top, right, bottom } = boundsOf(silhouette);
  return reel.inFootage({ x: left, y: top, width: right + 1 - left, height: bottom + 1 - top });
}

/** `view` is in the footage's pixels. A box grows to hold the clicks that are on the subject. */
export function hintsOf({ box, clicks }: SubjectPrompt, view: Rect): Hint[] {
  const inView = (x: number, y: number): Point => [(x - view.x) / view.width, (y - view.y) / view.height];
  const points = clicks.map(({ x, y, on }): Hint => ({ at: inView(x, y), kind: on ? 'inside' : 'outside' }));
  const shown = points.filter(({ at }) => at.every((share) => share >= 0 && share <= 1));
  if (!box) return shown;
  const held = [box, { x: box.x + box.width, y: box.y + box.height }, ...clicks.filter(({ on }) => on)];
  const corner = (pick: typeof Math.min): Point =>
    inView(pick(...held.map(({ x }) => x)), pick(...held.map(({ y }) => y)));
  return [{ at: corner(Math.min), kind: 'topLeft' }, { at: corner(Math.max), kind: 'bottomRight' }, ...shown];
}

/** The model outlines something even on a blank wall. A real thing differs from what is beside it. */
function standsOut(silhouette: Silhouette, picture: Buffer, { width }: Size): boolean {
  const steps: number[] = [];
  eachRun(silhouette, (y, left, right) => {
    const inward = Math.min(CONTRAST_REACH, (right - left) >> 1);
    for (const [inside, outside] of [
      [left + inward, left - CONTRAST_REACH],
      [right - 1 - inward, right - 1 + CONTRAST_REACH],
    ] as const) {
      if (outside < 0 || outside >= width) continue;
      const at = (x: number, channel: number): number => picture[3 * (y * width + x) + channel] as number;
      steps.push(
        Math.max(...[0, 1, 2].map((channel) => Math.abs(at(inside, channel) - at(outside, channel)))),
      );
    }
  });
  return areaOf(silhouette) >= LEAST_AREA && percentile(steps, 75) >= LEAST_CONTRAST;
}
