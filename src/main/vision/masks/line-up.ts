// Puts the footage's silhouettes where and when the strip shows them against a take.
import { framesPerSecond } from '../../../common/rate.ts';
import { clamp } from '../../../common/statistics.ts';
import type { Rect } from '../../../common/strip.ts';
import { pairedFrames, type Size, type Span, type StripInput } from '../../media/index.ts';
import { standardSize } from '../scale.ts';
import { eachRun, type Masks, type Matte, type Silhouette } from './silhouette.ts';

type Picture = Omit<StripInput, 'role'>;

/** Shapes this close differ only by the rounding of a side. */
const SAME_SHAPE = 0.01;

/** `doubts` are the footage's frames whose masks may be wrong. */
export function lineUp(
  matte: Matte,
  take: Picture,
  source: Picture,
  doubts: Span[] = [],
): Omit<Masks, 'origin'> {
  const size = standardSize(take.clip);
  const shown = source.crop ?? { x: 0, y: 0, width: source.clip.width, height: source.clip.height };
  const place = placing(matte, source, shown, size);
  const instants = pairedFrames({ role: 'take', ...take }, { role: 'source', ...source }).map(
    ([frame, own]) => ({
      frame,
      silhouette: place(matte.silhouettes[own] ?? []),
      isDoubtful: doubts.some(({ start, end }) => own >= start && own < end),
    }),
  );
  const outsideFootage = take.clip.frames - new Set(instants.map(({ frame }) => frame)).size;
  return { ...size, instants, outsideFootage, warnings: shapeWarning(take.clip, shown) };
}

/** The subject through the whole footage, trimmed or not, at the take's rate. The size is that of its silhouettes. */
export interface Performance extends Size, Pick<Masks, 'origin' | 'warnings'> {
  silhouettes: Silhouette[];
  /** For each of those, the footage's own frame. */
  frames: number[];
  footage: { frames: number; firstNumber: number };
  /** Which of them plays with the take's first frame, as that is now slid. */
  start: number;
  slide: number;
  takeSize: Size;
  /** A loose reference keeps its own shape, since where its subject is does not count. */
  isLoose: boolean;
}

export function performanceOf(
  matte: Matte,
  take: Picture,
  source: Picture,
  isLoose: boolean,
): Omit<Performance, 'origin' | 'warnings'> {
  const shown = source.crop ?? { x: 0, y: 0, width: source.clip.width, height: source.clip.height };
  const size = standardSize(isLoose ? shown : take.clip);
  const place = placing(matte, source, shown, size);
  const pace = framesPerSecond(source.clip.fps) / framesPerSecond(take.clip.fps);
  const trimmed = source.trim?.start ?? 0;
  const lead = Math.floor(trimmed / pace);
  // As on the strip, a frame shows what is playing just before its middle.
  const frames = Array.from({ length: lead + Math.round((source.clip.frames - trimmed) / pace) }, (_, at) =>
    Math.min(source.clip.frames - 1, Math.floor(trimmed + (at - lead + 0.499) * pace)),
  );
  const { offset: slide = 0, cycle, clip } = take;
  return {
    ...size,
    silhouettes: frames.map((own) => place(matte.silhouettes[own] ?? [])),
    frames,
    footage: { frames: source.clip.frames, firstNumber: source.clip.firstNumber },
    start: lead + (cycle ? slide - clip.frames * Math.round(slide / clip.frames) : slide),
    slide,
    takeSize: standardSize(clip),
    isLoose,
  };
}

export function isSameShape(a: Size, b: Size): boolean {
  return Math.abs((a.width * b.height) / (a.height * b.width) - 1) <= SAME_SHAPE;
}

/** The part that is shown is made as high as the take and centred on it. What overhangs is cut off. */
function placing(
  matte: Size,
  { clip, flip }: Picture,
  shown: Rect,
  size: Size,
): (silhouette: Silhouette) => Silhouette {
  const zoom = size.height / shown.height;
  const width = isSameShape(shown, size) ? size.width : shown.width * zoom;
  const across = (x: number): number => {
    const share = clamp(((x * clip.width) / matte.width - shown.x) / shown.width, 0, 1);
    const placed = size.width / 2 + (flip ? 0.5 - share : share - 0.5) * width;
    return Math.round(clamp(placed, 0, size.width));
  };
  const down = (y: number): number =>
    Math.round(clamp(((y * clip.height) / matte.height - shown.y) * zoom, 0, size.height));
  return (silhouette) => {
    const runs: number[] = [];
    eachRun(silhouette, (y, start, end) => {
      const [left, right] = [across(flip ? end : start), across(flip ? start : end)];
      for (let row = down(y); left < right && row < down(y + 1); row++) runs.push(row, left, right);
    });
    // A quarter of the size of a list, and quick to send to each test's worker.
    return Uint16Array.from(runs);
  };
}

function shapeWarning(take: Size, footage: Size): string[] {
  if (isSameShape(take, footage)) return [];
  return [
    `The take is ${take.width}×${take.height} and the footage ${footage.width}×${footage.height}. ` +
      'They were compared at the same height, one centred on the other.',
  ];
}
