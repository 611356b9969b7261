// What the subject's page asks the server about the frame that it shows.
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Drawing } from '../../../common/geometry.ts';
import type { Rect } from '../../../common/strip.ts';
import type { SubjectPrompt } from '../../../common/subject.ts';
import { follow, lotApi, queryOf, type ResultOf } from '../client/index.ts';

export type SubjectView = ResultOf<typeof lotApi.subject.$get>;

/** The footage of a lot, or one of its takes. */
export interface Target {
  lot: string;
  take?: string;
}

/** A frame that is only scrubbed past is not worth the model's time. */
const SETTLE_MS = 300;

interface Shown {
  frame: number;
  address?: string;
  error?: string;
}

/** The last picture to have loaded. One loads at a time, so that scrubbing skips what it cannot keep up with. */
export function usePicture({ lot, take }: Target, wanted: number): Shown {
  const [shown, setShown] = useState<Shown>({ frame: wanted });
  const [loading, setLoading] = useState<number | null>(wanted);
  if (loading === null && wanted !== shown.frame) setLoading(wanted);
  useEffect(() => {
    if (loading === null) return;
    const image = new Image();
    image.src = lotApi.subject.picture[':frame'].$url({
      param: { lot, frame: String(loading) },
      query: { take },
    }).href;
    image
      .decode()
      .then(
        () => setShown({ frame: loading, address: image.src }),
        () => setShown({ frame: loading, error: 'This frame could not be read.' }),
      )
      .finally(() => setLoading(null));
  }, [lot, take, loading]);
  return shown;
}

function useSettled(frame: number): boolean {
  const [settled, setSettled] = useState<number | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(frame), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [frame]);
  return settled === frame;
}

/** With no prompt yet, it has the model look at the frame, so that the first click is answered at once. */
export function useOutline(
  { lot, take }: Target,
  frame: number,
  draft: SubjectPrompt | undefined,
  isWanted: boolean,
): { outline?: Drawing; error?: string; isBusy: boolean } {
  const prompt = draft ?? { frame, clicks: [] };
  const isSettled = useSettled(frame);
  const { data, error, isFetching } = useQuery({
    queryKey: ['subject outline', lot, frame, take, prompt],
    queryFn: ({ signal }) =>
      follow(lotApi.subject.outline.$post({ param: { lot }, json: { prompt, take } }), { signal }),
    enabled: isWanted && (isSettled || draft !== undefined),
    // The outline stays up until the next click's replaces it.
    placeholderData: (last, query) => (query?.queryKey[2] === frame ? last : undefined),
    gcTime: 0,
    staleTime: Infinity,
  });
  return {
    outline: data as Drawing | undefined,
    error: error?.message,
    isBusy: isFetching && draft !== undefined,
  };
}

/** Null where nothing moves, and undefined until that is known. */
export function useGuess(lot: string, frame: number, isWanted: boolean): Rect | null | undefined {
  const { data } = useQuery({
    ...queryOf(lotApi.subject.guess[':frame'], { param: { lot, frame: String(frame) } }),
    enabled: useSettled(frame) && isWanted,
    staleTime: Infinity,
  });
  return isWanted ? data?.box : undefined;
}
