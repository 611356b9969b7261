import type { LotPageView } from '../../../common/lot.ts';
import {
  flipped,
  type MarkFigure,
  type MarkPosition,
  moveFigure,
  type PlacedMarkView,
  sharesOf,
} from '../../../common/review/index.ts';
import { nearestStripFrame, type StudioPanels } from '../../../common/strip.ts';
import type { Range } from '../../player/index.ts';

export interface StripMark {
  view: PlacedMarkView;
  /** In shares of its panel. */
  figure: MarkFigure;
  /** The strip's frames on which it shows, and the one on which it starts. */
  ranges: Range[];
  start: number;
}

type Framed = Pick<LotPageView, 'footage' | 'alignment'>;

/** The critics' marks on the footage, which may now be trimmed and cropped otherwise than it was for them. */
export function marksOnStrip(
  views: PlacedMarkView[],
  { source }: StudioPanels['exposures'],
  lot: Framed,
): StripMark[] {
  if (!source) return [];
  return views
    .filter(({ place }) => place.take === null)
    .map((view) => {
      const start = nearestStripFrame(source.ownFrames, view.place.frame);
      return {
        view,
        figure: asFramed(view.place, lot),
        ranges: rangesOf(view.place, source.ownFrames, start),
        start,
      };
    })
    .sort((a, b) => a.start - b.start);
}

/** A mark whose own frame the strip leaves out shows on the nearest. */
function rangesOf({ spans }: MarkPosition, ownFrames: number[], start: number): Range[] {
  const ranges: Range[] = [];
  for (const [frame, own] of ownFrames.entries()) {
    if (frame !== start && !spans.some(({ first, last }) => own >= first && own <= last)) continue;
    const open = ranges.at(-1);
    if (open?.last === frame - 1) open.last = frame;
    else ranges.push({ first: frame, last: frame });
  }
  return ranges;
}

function asFramed(figure: MarkFigure, { footage, alignment }: Framed): MarkFigure {
  const { width = 1, height = 1 } = footage ?? {};
  const { crop = { x: 0, y: 0, width, height }, flip } = alignment.source;
  return moveFigure(figure, ([x, y]) => sharesOf(flip ? flipped(crop) : crop, [x * width, y * height]));
}
