// What is on the animator's screen. It outlasts a change of view, so the playhead does too.

import { useEffect, useEffectEvent, useReducer, useRef, useState, useSyncExternalStore } from 'react';
import type { Pair, StudioStrip, TakeRole } from '../../../common/api.ts';
import { timingOf } from '../../../common/drawings.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import type { Draft, LotPageView } from '../../../common/lot.ts';
import { nearestStripFrame } from '../../../common/strip.ts';
import { newControls, type PlayerControls } from '../../player/Player.tsx';
import { useQueryParams } from '../location.ts';
import { useExports } from '../queries.ts';
import { runTask } from '../server.ts';
import { type Holds, useHolds } from '../sheet/useHolds.ts';
import { type Task, useTask } from '../useTask.ts';
import { usePair } from './pair.ts';

export type Showing = Requests['strip'];

export interface Shown {
  showing: Showing;
  strip: StudioStrip;
}

export interface Desk {
  lot: LotPageView;
  pair: Pair;
  choose: (pair: Pair | null) => void;
  /** The last strip that was built. It stays up while the next is. */
  shown: Shown | null;
  isStale: boolean;
  building: Task;
  build: () => void;
  controls: PlayerControls;
  holds: Holds;
  draft: Draft | null;
  /** The stamp of a draft that is waiting behind the takes. */
  setBehind: (stamp: string | null) => void;
  /** The stamp of a draft that is wanted with the older frames at its end. */
  setWithLeftovers: (stamp: string | null) => void;
  hiddenPlanes: string[];
  setHiddenPlanes: (planes: string[]) => void;
}

export function useDesk(lot: LotPageView): Desk {
  const [pair, setPair] = usePair(lot);
  const controls = useControls(lot.key);
  const holds = useHolds(lot, pair.after);
  const [builds, build] = useReducer((count: number) => count + 1, 0);
  const [behind, setBehind] = useState<string | null>(null);
  const [hiddenPlanes, setHiddenPlanes] = useState<string[]>([]);
  const [shown, setShown] = useState<Shown | null>(null);
  const building = useTask();
  const exports = useExports(lot.key);
  const [withLeftovers, setWithLeftovers] = useState<string | null>(null);
  const found = exports.data?.draft ?? null;
  const draft = found?.left_over?.stamp === withLeftovers ? { ...found, stamp: withLeftovers } : found;
  // A link to a take shows that take, and not a draft that was already waiting.
  const linked = useQueryParams().get('new');
  const putDraftBehind = useEffectEvent(() => setBehind(draft?.stamp ?? null));
  useEffect(() => {
    if (linked !== null && exports.isSuccess) putDraftBehind();
  }, [linked, exports.isSuccess]);
  const { retiming } = holds;

  const showing: Showing = {
    ...(retiming
      ? { before: retiming.take, after: retiming.take, timing: timingOf(retiming.drawings) }
      : draft && draft.stamp !== behind
        ? { before: pair.after, draft: draft.stamp }
        : pair),
    hidden_planes: hiddenPlanes,
  };
  const hasPictures = lot.has_footage || showing.after !== undefined || showing.draft !== undefined;
  const keys = [showing.before, showing.after].map(
    (name) => lot.takes.find((take) => take.name === name)?.sheet?.keys,
  );
  const recipe = JSON.stringify([showing, lot.has_footage, lot.alignment, keys, builds]);
  const rebuild = useEffectEvent((_recipe: string) => {
    if (!hasPictures) return;
    building.start('Building the strip', async (work) =>
      setShown({ showing, strip: await runTask<StudioStrip>(`lots/${lot.key}/strip`, showing, work) }),
    );
  });
  useEffect(() => rebuild(recipe), [recipe]);

  const isStale = hasPictures && JSON.stringify(shown?.showing) !== JSON.stringify(showing);
  const choose = (next: Pair | null): void => {
    setBehind(draft?.stamp ?? null);
    setPair(next);
  };
  useLinkedFrame(controls, isStale ? null : shown);
  return {
    lot,
    pair,
    choose,
    shown,
    isStale,
    building,
    build,
    controls,
    holds,
    draft,
    setBehind,
    setWithLeftovers,
    hiddenPlanes,
    setHiddenPlanes,
  };
}

/** The playhead outlasts a reload. */
function useControls(lotKey: string): PlayerControls {
  const key = `playhead/${lotKey}`;
  const [controls] = useState(() => {
    const made = newControls(false);
    made.playback.seek(Number(sessionStorage.getItem(key)));
    return made;
  });
  useEffect(() => {
    const keep = (): void => sessionStorage.setItem(key, String(controls.playback.state.frame));
    addEventListener('pagehide', keep);
    return () => removeEventListener('pagehide', keep);
  }, [key, controls]);
  return controls;
}

/** The take that a panel shows as it is. A draft or an unsaved retiming is none. */
export function takeIn({ showing }: Shown, role: string): string | undefined {
  if (role === 'before') return showing.before;
  return role === 'after' && !showing.timing && !showing.draft ? showing.after : undefined;
}

/** A panel's own frame: the one on screen, which under keys only is a key, or the one under the playhead. */
export function useOwnFrame(
  { controls: { playback }, shown }: Desk,
  role: TakeRole,
  at: 'screen' | 'playhead' = 'screen',
): number {
  const frame = useSyncExternalStore(playback.subscribe, () => {
    const { presented, frame } = playback.state;
    return at === 'screen' ? playback.frameFor(role, presented?.frame ?? frame) : frame;
  });
  return shown?.strip.exposures[role]?.ownFrames[frame] ?? 0;
}

export function seekOwnFrame(
  { playback }: PlayerControls,
  { strip }: Shown,
  role: TakeRole,
  frame: number,
): void {
  playback.seek(nearestStripFrame(strip.exposures[role]?.ownFrames ?? [], frame));
}

/** A link can name a frame of the new take, or a share of its length. It is followed once the take is up. */
function useLinkedFrame(controls: PlayerControls, shown: Shown | null): void {
  const query = useQueryParams();
  const link = query.has('frame') || query.has('share') ? query.toString() : null;
  const followed = useRef<string>(null);
  useEffect(() => {
    if (link === followed.current || (link && !shown)) return;
    followed.current = link;
    if (!link || !shown) return;
    // Beside new holds, the take itself is in the other panel.
    const role = shown.showing.timing ? 'before' : 'after';
    const last = (shown.strip.clips[role]?.frames ?? 1) - 1;
    const frame = Number(query.get('frame') ?? Number(query.get('share')) * last);
    seekOwnFrame(controls, shown, role, Math.round(frame) || 0);
  });
}
