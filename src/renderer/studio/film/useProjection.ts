// What is on the film's screen: which shots, which take of each, and where the playhead is among them.
import { useEffect, useEffectEvent, useMemo, useState, useSyncExternalStore } from 'react';
import {
  type CutShot,
  type FilmCut,
  type FilmShot,
  filmFrameOf,
  lengthOfCut,
  placeShots,
  shotIndexAt,
  withTake,
} from '../../../common/film.ts';
import {
  CutFeed,
  newControls,
  type PlayerControls,
  type Programme,
  type Range,
  shotAt,
  useField,
} from '../../player/index.ts';
import { changed, navigate, useQueryParams } from '../client/index.ts';
import { openShotStream } from './queries.ts';

/** What plays round and round as the playhead goes from shot to shot. */
export type Looped = 'film' | 'shot' | 'neighbours';

export interface Projection {
  controls: PlayerControls;
  feed: CutFeed;
  /** As it is on the screen, which a swap reaches a moment after it is asked for. */
  programme: Programme;
  /** The shot on the screen, and its place among the programme's. */
  shot: CutShot;
  index: number;
  /** The takes that are being tried in place of those in the cut, by shot. Nothing is saved of them. */
  swaps: Map<string, string>;
  swap: (shot: FilmShot, take: string) => void;
  /** Goes to a shot's first frame, and plays on if it was playing. */
  goTo: (index: number) => void;
  span: Looped;
  setSpan: (span: Looped) => void;
  /** While a note is being made, nothing changes under it. */
  setHeld: (isHeld: boolean) => void;
}

export function useProjection(cut: FilmCut, shots: FilmShot[], isDailies: boolean): Projection {
  const link = useQueryParams();
  const [linked, take] = [link.get('shot'), link.get('take')];
  const [swaps, setSwaps] = useState(() => {
    const shot = shots.find(({ id }) => id === linked);
    return new Map(shot && take !== null && take !== takeShown(shot) ? [[shot.id, take]] : []);
  });
  const [looped, setLooped] = useState<{ span: Looped; about: string | null }>({
    span: isDailies ? 'shot' : link.has('between') ? 'neighbours' : 'film',
    about: linked,
  });
  const [isHeld, setHeld] = useState(false);
  const wanted = useMemo(() => programmeOf(cut, shots, swaps, isDailies), [cut, shots, swaps, isDailies]);
  const placeKey = `playhead/${isDailies ? 'dailies' : 'film'}/${cut.folder}`;
  const [{ controls, feed }] = useState(() => {
    const controls = newControls(false);
    const plays = link.has('between');
    const loop = loopOf(
      wanted,
      looped.span,
      wanted.shots.findIndex(({ id }) => id === linked),
    );
    controls.playback.seek(plays && loop ? loop.first : openingFrame(wanted, link, placeKey));
    controls.playback.change({ direction: plays ? 1 : 0, loop });
    return { controls, feed: new CutFeed(wanted, controls.playback, openShotStream) };
  });
  const { playback } = controls;
  const programme = useField(feed, 'programme');
  const index = useSyncExternalStore(playback.subscribe, () =>
    shotIndexAt(programme.shots, playback.state.presented?.frame ?? playback.state.frame),
  );
  const shot = programme.shots[index] as CutShot;

  useEffect(() => {
    if (!isHeld) feed.show(wanted);
  }, [feed, wanted, isHeld]);
  useEffect(
    () => navigate(changed({ shot: null, take: null, frame: null, between: null }), { replace: true }),
    [],
  );
  useKeptPlace(placeKey, feed, controls);

  const { span, about } = looped;
  const underPlayhead = useSyncExternalStore(playback.subscribe, () =>
    shotIndexAt(programme.shots, playback.state.frame),
  );
  const centre = span === 'shot' ? underPlayhead : programme.shots.findIndex(({ id }) => id === about);
  const { first, last } = loopOf(programme, span, centre) ?? {};
  // A programme of another length clears the loop, even one that has not moved.
  const length = span === 'film' ? 0 : lengthOfCut(programme.shots);
  const applyLoop = useEffectEvent((..._changed: unknown[]) => {
    const { loop } = playback.state;
    if (loop?.first !== first || loop?.last !== last)
      playback.change({ loop: loopOf(programme, span, centre) });
  });
  useEffect(() => applyLoop(first, last, length), [first, last, length]);

  return {
    controls,
    feed,
    programme,
    shot,
    index,
    swaps,
    swap: ({ id }, name) => {
      const next = new Map(swaps).set(id, name);
      if (name === takeShown(shots.find((each) => each.id === id))) next.delete(id);
      setSwaps(next);
    },
    goTo: (to) => {
      const target = programme.shots[to];
      if (!target) return;
      setLooped({ span, about: target.id });
      playback.set({ frame: target.start });
      playback.change({ loop: loopOf(programme, span, to) });
    },
    span,
    setSpan: (next) => setLooped({ span: next, about: shot.id }),
    setHeld,
  };
}

export function takeShown(shot: FilmShot | undefined): string | undefined {
  return shot?.shown.kind === 'take' ? shot.shown.take : undefined;
}

function programmeOf(
  cut: FilmCut,
  shots: FilmShot[],
  swaps: Map<string, string>,
  isPart: boolean,
): Programme {
  const { fps, width, height, sound } = cut;
  const swapped = shots.map((shot) => withTake(shot, swaps.get(shot.id)));
  const filmStarts = isPart ? new Map(cut.shots.map(({ id, start }) => [id, start])) : undefined;
  return { fps, width, height, sound, shots: placeShots(swapped, fps), filmStarts };
}

function loopOf({ shots }: Programme, span: Looped, index: number): Range | undefined {
  const centre = shots[index];
  if (span === 'film' || !centre) return undefined;
  const reach = span === 'shot' ? 0 : 1;
  const [from, to] = [shots[index - reach] ?? centre, shots[index + reach] ?? centre];
  return { first: from.start, last: to.start + to.frames - 1 };
}

/** Where a link leads, or else where the user left off. */
function openingFrame({ shots, fps }: Programme, link: URLSearchParams, placeKey: string): number {
  const linked = shots.find(({ id }) => id === link.get('shot'));
  if (linked) return filmFrameOf(linked, fps, Number(link.get('frame'))) ?? linked.start;
  const [id, into = 0] = JSON.parse(sessionStorage.getItem(placeKey) ?? '[]');
  const left = shots.find((shot) => shot.id === id);
  return left ? left.start + Math.min(into, left.frames - 1) : 0;
}

/** The playhead outlasts a reload, and a visit to a lot. */
function useKeptPlace(key: string, feed: CutFeed, { playback }: PlayerControls): void {
  const keep = useEffectEvent(() => {
    const { id, start } = shotAt(feed.state.programme, playback.state.frame);
    sessionStorage.setItem(key, JSON.stringify([id, playback.state.frame - start]));
  });
  useEffect(() => {
    addEventListener('pagehide', keep);
    return () => {
      removeEventListener('pagehide', keep);
      keep();
    };
  }, []);
}
