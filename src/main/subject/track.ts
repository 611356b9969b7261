// Following the subject from a frame that was clicked, in one direction.
import { highest } from '../../common/statistics.ts';
import type { SubjectPrompt } from '../../common/subject.ts';
import type { Silhouette } from '../vision/index.ts';
import { OLDEST_POINTER } from './model/memory.ts';
import type { Features, Memory, Proposal, Sam } from './model/sam.ts';
import { boxAround, hintsOf, type Outlined } from './outline.ts';
import type { Reel } from './reel.ts';
import { areaOf, overlap, silhouetteIn, type ViewMask, viewAround, wholeOf } from './shapes.ts';

export interface Seen {
  /** Empty where the subject is not seen. */
  silhouette: Silhouette;
  isDoubtful: boolean;
}

/** A picture that the model has run on. */
interface Step extends Seen, ViewMask {
  features: Features;
  proposal: Proposal | null;
}

export interface Start extends Step {
  place: number;
  memory: Memory;
}

/** A picture between two whose masks overlap by this much is not run, and gets the shape half way between. */
const ALIKE = 0.9;
const LEAST_SCORE = 0.6;
/** A mask that grows or shrinks by more than this at a step has lost a part, or taken on something else. */
const MOST_GROWTH = 1.6;
/** A closer look at the clicked frame must agree this well with the outline that the user saw. */
const SAME_READING = 0.6;

/** Looks again at what was outlined, as closely as it will be followed. */
export async function startFrom(
  sam: Sam,
  reel: Reel,
  place: number,
  prompt: SubjectPrompt,
  shown: Outlined,
): Promise<Start> {
  const { size } = reel;
  const box = prompt.box ?? boxAround(shown.silhouette, reel);
  let view = viewAround(shown.silhouette, size);
  let features = await sam.look(await reel.view(place, view));
  let [proposal] = await sam.point(features, hintsOf({ ...prompt, box }, reel.inFootage(view)));
  if (overlap(silhouetteIn({ ...proposal, view }), shown.silhouette, size) < SAME_READING)
    [view, features, proposal] = [wholeOf(size), shown.features, shown.proposal];
  const { logits } = proposal;
  const memory = await sam.remember(features, proposal, true);
  return {
    place,
    memory,
    features,
    proposal,
    logits,
    view,
    silhouette: silhouetteIn({ logits, view }),
    isDoubtful: false,
  };
}

/** Yields each picture after the start, as far as `last`, which may lie before it. */
export async function* track(
  sam: Sam,
  reel: Reel,
  start: Start,
  last: number,
): AsyncGenerator<[place: number, sighting: Seen]> {
  const way = Math.sign(last - start.place);
  let recent: Memory[] = [];
  let before: Step = start;

  const run = async (place: number): Promise<Step> => {
    const view = viewAround(before.silhouette, reel.size, before.view);
    const features = await sam.look(await reel.view(place, view));
    const rivals = (await sam.find(features, start.memory, recent))?.slice(1) ?? [];
    const proposal = highest(rivals, ({ score }) => score);
    if (!proposal) return { ...before, features, proposal: null, silhouette: [], isDoubtful: false };
    const { logits, score } = proposal;
    const silhouette = silhouetteIn({ logits, view });
    const growth = areaOf(silhouette) / areaOf(before.silhouette);
    const isDoubtful = score < LEAST_SCORE || Math.max(growth, 1 / growth) > MOST_GROWTH;
    return { features, proposal, logits, view, silhouette, isDoubtful };
  };
  const sighting = ({ silhouette, isDoubtful }: Step): Seen => ({ silhouette, isDoubtful });

  for (let place = start.place; place !== last; ) {
    const stride = Math.abs(last - place) > 1 ? 2 : 1;
    const step = await run(place + stride * way);
    if (stride === 2) {
      const isAlike = overlap(before.silhouette, step.silhouette, reel.size) >= ALIKE;
      const between = isAlike ? { ...step, silhouette: silhouetteIn(before, step) } : await run(place + way);
      yield [place + way, sighting(between)];
    }
    place += stride * way;
    yield [place, sighting(step)];
    // What is not there, or is not sure, would only mislead the frames to come.
    if (step.proposal && step.silhouette.length > 0 && step.proposal.score >= LEAST_SCORE / 2)
      recent = [await sam.remember(step.features, step.proposal, false), ...recent].slice(0, OLDEST_POINTER);
    before = step;
  }
}
