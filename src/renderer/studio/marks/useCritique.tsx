// The critics' marks on whatever the animator's player shows.
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { LotPageView } from '../../../common/lot.ts';
import {
  flipped,
  isPlaced,
  type MarkFigure,
  type MarkPosition,
  moveFigure,
  type PlacedMarkView,
  sharesOf,
} from '../../../common/review/index.ts';
import { nearestStripFrame, type StudioRole, type StudioStrip } from '../../../common/strip.ts';
import { contains, MarkShape, type Range, useFrameOnScreen } from '../../player/index.ts';
import { changed, lotApi, navigate, queryOf, useQueryParams } from '../client/index.ts';
import { type Desk, takeIn } from '../desk/index.ts';

export interface Critique {
  marks: StripMark[];
  /** Takes that have marks, but are not on screen. */
  elsewhere: string[];
  chosen: string | null;
  goTo: (mark: StripMark) => void;
  isHidden: boolean;
  setHidden: (isHidden: boolean) => void;
  error: Error | null;
}

interface StripMark {
  view: PlacedMarkView;
  role: StudioRole;
  /** In shares of its panel. */
  figure: MarkFigure;
  /** The strip's frames on which it shows, and the one on which it starts. */
  ranges: Range[];
  start: number;
}

type Framed = Pick<LotPageView, 'footage' | 'alignment'>;

interface CritiqueLayerProps {
  desk: Desk;
  critique: Critique;
  role: StudioRole;
}

export function useCritique({ lot, shown, isStale, controls }: Desk): Critique {
  const ended = lot.rounds.flatMap(({ round, state }) => (state === 'open' ? [] : round));
  const { queryKey, queryFn } = queryOf(lotApi['critic-marks'], { param: { lot: lot.key } });
  const { data, error } = useQuery({
    queryKey: [...queryKey, ended],
    queryFn,
    enabled: ended.length > 0,
    refetchOnWindowFocus: false,
  });
  const [chosen, setChosen] = useState<string | null>(null);
  const [isHidden, setHidden] = useState(false);
  const placed = useMemo(() => data?.filter(isPlaced) ?? [], [data]);
  const marks = useMemo(
    () => (shown ? marksOnStrip(placed, shown.strip.exposures, (role) => takeIn(shown, role), lot) : []),
    [placed, shown, lot],
  );
  const goTo = ({ view, role, start }: StripMark): void => {
    setChosen(view.id);
    setHidden(false);
    controls.view.set({ role });
    controls.playback.seek(start);
  };

  // A link from the results names a mark. It is followed once the mark's take is up.
  const linked = useQueryParams().get('mark');
  useEffect(() => {
    const mark = isStale ? undefined : marks.find(({ view }) => view.id === linked);
    if (!mark) return;
    goTo(mark);
    navigate(changed({ mark: null }), { replace: true });
  });

  const onScreen = new Set(marks.map(({ view }) => view.place.take));
  const elsewhere = [
    ...new Set(placed.flatMap(({ place: { take } }) => (take === null || onScreen.has(take) ? [] : take))),
  ];
  return { marks, elsewhere, chosen, goTo, isHidden, setHidden, error };
}

/** The critics' marks in order on the animator's own strip, which may be lined up otherwise than theirs was. */
export function marksOnStrip(
  views: PlacedMarkView[],
  exposures: StudioStrip['exposures'],
  takeIn: (role: StudioRole) => string | undefined,
  lot: Framed,
): StripMark[] {
  const marks = (Object.keys(exposures) as StudioRole[]).flatMap((role) => {
    const take = role === 'source' ? null : takeIn(role);
    const ownFrames = exposures[role]?.ownFrames ?? [];
    return views
      .filter(({ place }) => place.take === take)
      .map((view) => {
        const start = nearestStripFrame(ownFrames, view.place.frame);
        const figure = take === null ? asFramed(view.place, lot) : view.place;
        return { view, role, figure, ranges: rangesOf(view.place, ownFrames, start), start };
      });
  });
  return marks.sort((a, b) => a.start - b.start);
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

export function CritiqueLayer({ desk, critique, role }: CritiqueLayerProps): ReactNode {
  const frame = useFrameOnScreen(desk.controls.playback);
  if (critique.isHidden) return null;
  return critique.marks.map(({ view: { id }, figure, ranges, ...mark }, index) => {
    const isHere = mark.role === role && ranges.some((range) => contains(range, frame));
    return (
      isHere && (
        <MarkShape
          key={id}
          figure={figure}
          number={index + 1}
          look={id === critique.chosen ? 'chosen' : undefined}
        />
      )
    );
  });
}
