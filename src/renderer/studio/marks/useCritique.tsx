// The critics' marks on whatever the animator's player shows.
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { isPlaced } from '../../../common/review/index.ts';
import type { StudioRole } from '../../../common/strip.ts';
import { contains, MarkShape, useFrameOnScreen } from '../../player/index.ts';
import { changed, lotApi, navigate, queryOf, useQueryParams } from '../client/index.ts';
import { type Desk, takeIn } from '../desk/index.ts';
import { marksOnStrip, type StripMark } from './on-strip.ts';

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
