// The critics' marks on the footage. Those on a take are among its notes.
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { isPlaced, isSketch } from '../../../common/review/index.ts';
import { contains, MarkShape, useFrameOnScreen } from '../../player/index.ts';
import { changed, lotApi, navigate, queryOf, useQueryParams } from '../client/index.ts';
import type { Desk } from '../desk/index.ts';
import { marksOnStrip, type StripMark } from './on-strip.ts';

export interface Critique {
  marks: StripMark[];
  /** The takes that critics have sketched on. */
  sketched: string[];
  chosen: string | null;
  goTo: (mark: StripMark) => void;
  error: Error | null;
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
  const placed = useMemo(() => data?.filter(isPlaced) ?? [], [data]);
  const marks = useMemo(
    () => (shown ? marksOnStrip(placed, shown.strip.exposures, lot) : []),
    [placed, shown, lot],
  );
  const goTo = ({ view, start }: StripMark): void => {
    setChosen(view.id);
    controls.view.set({ role: 'source' });
    controls.playback.seek(start);
  };

  // A link from the results names a mark. It is followed once the footage is up.
  const linked = useQueryParams().get('mark');
  useEffect(() => {
    const mark = isStale ? undefined : marks.find(({ view }) => view.id === linked);
    if (!mark) return;
    goTo(mark);
    navigate(changed({ mark: null }), { replace: true });
  });

  const sketched = [...new Set(placed.filter(isSketch).flatMap(({ place }) => place.take ?? []))];
  return { marks, sketched, chosen, goTo, error };
}

export function CritiqueLayer({ desk, critique }: { desk: Desk; critique: Critique }): ReactNode {
  const frame = useFrameOnScreen(desk.controls.playback);
  return critique.marks
    .filter(({ ranges }) => ranges.some((range) => contains(range, frame)))
    .map(({ view: { id }, figure }) => <MarkShape key={id} figure={figure} />);
}
