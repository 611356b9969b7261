// Following the subject through a clip, from each prompt in turn.
import type { Trouble } from '../../common/formats/followed.ts';
import type { SubjectPrompt } from '../../common/subject.ts';
import type { Work } from '../../common/work.ts';
import { type Clip, picturesOnFrames, type Size, type Span } from '../media/index.ts';
import type { Matte } from '../vision/index.ts';
import type { Sam } from './model/sam.ts';
import { findCuts } from './motion.ts';
import { outline } from './outline.ts';
import { Reel } from './reel.ts';
import { isNearEdge } from './shapes.ts';
import { type Seen, startFrom, track } from './track.ts';

/** In frames. */
export interface Following {
  matte: Matte;
  prompts: SubjectPrompt[];
  cuts: number[];
  troubles: Trouble[];
}

/** By stored picture. One that nothing has reached has none. */
type Sightings = Map<number, Seen>;

/** `earlier` is what is being corrected, over the same frames. */
export async function followClip(
  sam: Sam,
  clip: Clip,
  frames: Span,
  prompts: SubjectPrompt[],
  earlier: Following | null,
  work: Work,
): Promise<Following> {
  const places = picturesOnFrames(clip);
  const placeOf = (frame: number): number => places[frame] as number;
  const span = { start: placeOf(frames.start), end: placeOf(frames.end - 1) + 1 };
  const reel = new Reel(clip, span, work.signal);
  const cuts = earlier?.cuts.map(placeOf) ?? (await findCuts(clip, span, work));
  const sightings = earlier ? sightingsOf(earlier, places, frames) : new Map<number, Seen>();
  const made = [...(earlier?.prompts ?? [])];

  for (const prompt of prompts) {
    const place = placeOf(prompt.frame);
    const clicked = made.map(({ frame }) => placeOf(frame));
    const ends = reachOf(place, [span.start, ...cuts, span.end], clicked, sightings);
    let done = 0;
    const report = (): void =>
      work.report?.({ label: 'Following it through the frames', done: done++, total: ends[1] - ends[0] + 1 });
    report();
    const start = await startFrom(sam, reel, place, prompt, await outline(sam, reel, place, prompt));
    sightings.set(place, { silhouette: start.silhouette, isDoubtful: false });
    for (const end of ends) {
      for await (const [at, sighting] of track(sam, reel, start, end)) {
        sightings.set(at, sighting);
        report();
      }
    }
    made.push(prompt);
  }

  const isInside = (frame: number): boolean => frame >= frames.start && frame < frames.end;
  const onFrames = places.map((place, frame) => (isInside(frame) ? sightings.get(place) : undefined));
  return {
    matte: { ...reel.size, silhouettes: onFrames.map((sighting) => sighting?.silhouette ?? []) },
    prompts: made,
    cuts: cuts.map((cut) => places.findIndex((place) => place >= cut)),
    troubles: troublesOf(onFrames, frames, reel.size),
  };
}

/**
 * The first and last picture that a click decides. It spreads to the ends of its shot, but only half way to another
 * click, and from there on for as long as the pictures are in trouble.
 */
export function reachOf(
  place: number,
  edges: number[],
  clicked: number[],
  sightings: Sightings,
): [number, number] {
  const isSound = (at: number): boolean => {
    const sighting = sightings.get(at);
    return Boolean(sighting?.silhouette.length) && !sighting?.isDoubtful;
  };
  const towards = (way: number): number => {
    let end = place;
    while (!edges.includes(Math.max(end, end + way)) && !clicked.includes(end + way)) end += way;
    if (edges.includes(Math.max(end, end + way))) return end;
    let reached = place + way * Math.floor(Math.abs(end + way - place) / 2);
    while (reached !== end && !isSound(reached + way)) reached += way;
    return reached;
  };
  return [towards(-1), towards(1)];
}

function sightingsOf({ matte, troubles }: Following, places: number[], frames: Span): Sightings {
  const sightings: Sightings = new Map();
  for (let frame = frames.start; frame < frames.end; frame++) {
    const kind = troubles.find(({ start, end }) => frame >= start && frame < end)?.kind;
    const sighting = { silhouette: matte.silhouettes[frame] ?? [], isDoubtful: kind === 'doubt' };
    if (kind !== 'cut') sightings.set(places[frame] as number, sighting);
  }
  return sightings;
}

export function troublesOf(sightings: (Seen | undefined)[], frames: Span, size: Size): Trouble[] {
  const troubles: Trouble[] = [];
  for (let frame = frames.start; frame < frames.end; frame++) {
    const sighting = sightings[frame];
    const kind = !sighting
      ? 'cut'
      : sighting.silhouette.length === 0
        ? 'hidden'
        : sighting.isDoubtful && 'doubt';
    const last = troubles.at(-1);
    if (last?.kind === kind && last.end === frame) last.end++;
    else if (kind) troubles.push({ kind, start: frame, end: frame + 1 });
  }
  return troubles.map((trouble) => {
    const around = [trouble.start - 1, trouble.end].map((frame) => sightings[frame]?.silhouette ?? []);
    const hasLeft = around.every((runs) => runs.length === 0 || isNearEdge(runs, size));
    return trouble.kind === 'hidden' && hasLeft ? { ...trouble, kind: 'left' } : trouble;
  });
}
