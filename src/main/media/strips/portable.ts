// A labelled strip that is small enough to keep and to send, as a report or a page of feedback holds it.
import type { StripLayout } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import { moveIntoPlace, withDraft } from '../../system/index.ts';
import { cached, entryPath, touch } from '../cache.ts';
import { planStrip, recipeOf, type StripRequest } from './build.ts';
import { encodeStrip } from './encode.ts';
import { barHeight, type Labels } from './labels.ts';
import { fittingHeight } from './layout.ts';
import { countFrames, PAGE_FORMAT } from './mp4.ts';

export interface PortableStrip<Role extends string = string> extends StripLayout<Role> {
  /** Paths in the cache. The poster is the first frame, as a JPEG. */
  movie: string;
  poster: string;
  /** For each frame, each panel's own number for it. */
  numbers: Partial<Record<Role, number[]>>;
}

/** A page shows it no wider than a screen. */
const WIDEST = 1920;
/** The page enlarges a small picture for nothing, so one is enlarged here only until its label can be read. */
const LEAST_HEIGHT = 360;

/** It is encoded once, straight from the pictures. */
export async function portableStrip<Role extends string>(
  request: StripRequest<Role>,
  labels: Labels<Role>,
  work: Work,
): Promise<PortableStrip<Role>> {
  const tallest = Math.max(LEAST_HEIGHT, ...request.inputs.map(({ clip, crop }) => (crop ?? clip).height));
  const height = Math.min(fittingHeight(request.inputs, false, WIDEST), tallest + (tallest % 2));
  const bare = planStrip({ ...request, blind: false, height });
  const { fps, frames, tracks, sound } = bare;
  const texts = tracks.map(({ panel }) => labels[panel.role] ?? '');
  const plan = { ...bare, height: bare.height + barHeight(bare.height), labels: texts };
  const recipe = ['portable', recipeOf(plan), texts];
  const [movie, poster] = [entryPath(recipe, 'mp4'), entryPath(recipe, 'jpg')];
  const read = async (): Promise<true | null> => {
    await touch(poster);
    return (await countFrames(movie)) === frames || null;
  };
  const make = (draft: string): Promise<void> =>
    withDraft(poster, async (first) => {
      await encodeStrip(plan, draft, work, { format: PAGE_FORMAT, poster: first });
      await moveIntoPlace(first, poster);
    });
  await cached({ path: movie, read, make }, work.signal);
  const numbers = tracks.map(({ panel, ownFrames, input }) => [
    panel.role,
    ownFrames.map((own) => own + input.clip.firstNumber),
  ]);
  const panels = tracks.map(({ panel }) => panel);
  return {
    fps,
    frames,
    panels,
    hasSound: sound !== undefined,
    movie,
    poster,
    numbers: Object.fromEntries(numbers),
  };
}
