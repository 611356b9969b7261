// What is on the animator's screen. It outlasts a change of view, so the playhead does too.

import { useEffect, useEffectEvent, useReducer, useRef, useState, useSyncExternalStore } from 'react';
import { timingOf } from '../../../common/drawings.ts';
import type { Requests } from '../../../common/formats/requests.ts';
import type { Draft, LotPageView, LotView, TakeView } from '../../../common/lot.ts';
import { nearestStripFrame, type Pair, type StudioPanels, type TakeRole } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import { newControls, type PlayerControls } from '../../player/index.ts';
import {
  changed,
  follow,
  lotApi,
  navigate,
  type Task,
  useExports,
  useQueryParams,
  useTask,
} from '../client/index.ts';
import { type Holds, useHolds } from './useHolds.ts';
import { useLateHolds } from './useLateHolds.ts';

type StripChoice = Requests['strip'];

export interface ShownTakes {
  choice: StripChoice;
  strip: StudioPanels;
}

export interface Desk {
  lot: LotPageView;
  pair: Pair;
  choose: (pair: Pair | null) => void;
  /** The pictures that were opened last. They stay up while the next are. */
  shown: ShownTakes | null;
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

export interface LotDialogProps {
  lot: LotPageView;
  onClose: () => void;
}

export function useDesk(lot: LotPageView): Desk {
  const [pair, setPair] = usePair(lot);
  const controls = useControls(lot.key);
  const holds = useHolds(lot, pair.after);
  const [builds, build] = useReducer((count: number) => count + 1, 0);
  const [behind, setBehind] = useState<string | null>(null);
  const [hiddenPlanes, setHiddenPlanes] = useState<string[]>([]);
  const [shown, setShown] = useState<ShownTakes | null>(null);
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

  const choice: StripChoice = {
    ...(retiming
      ? { before: retiming.take, after: retiming.take, timing: timingOf(retiming.drawings) }
      : draft && draft.stamp !== behind
        ? { before: pair.after, draft: draft.stamp }
        : pair),
    hidden_planes: hiddenPlanes,
  };
  const hasPictures = lot.has_footage || choice.after !== undefined || choice.draft !== undefined;
  const marked = [choice.before, choice.after]
    .map((name) => lot.takes.find((take) => take.name === name))
    .map((take) => [take?.sheet?.keys, take?.matrix, take?.stored?.added_at]);
  const recipe = JSON.stringify([
    choice,
    lot.has_footage,
    lot.source?.clip_id,
    lot.alignment,
    lot.soundtrack,
    marked,
    builds,
  ]);
  const open = async (json: StripChoice, work: Work, holds?: 'find'): Promise<ShownTakes> => ({
    choice: json,
    strip: await follow(lotApi.streams.$post({ param: { lot: lot.key }, json, query: { holds } }), work),
  });
  useLateHolds(shown?.strip, controls.playback, async (work) => {
    const whole = shown && (await open(shown.choice, work, 'find'));
    setShown((now) => (now === shown ? whole : now));
  });
  const rebuild = useEffectEvent((_recipe: string) => {
    if (!hasPictures) return setShown(null);
    building.start('Opening the takes', async (work) => setShown(await open(choice, work)));
  });
  useEffect(() => rebuild(recipe), [recipe]);

  const isStale = hasPictures && JSON.stringify(shown?.choice) !== JSON.stringify(choice);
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
export function takeIn({ choice }: ShownTakes, role: string): string | undefined {
  if (role === 'before') return choice.before;
  return role === 'after' && !choice.timing && !choice.draft ? choice.after : undefined;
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
  { strip }: ShownTakes,
  role: TakeRole,
  frame: number,
): void {
  playback.seek(nearestStripFrame(strip.exposures[role]?.ownFrames ?? [], frame));
}

/** A link can name a frame of the new take, or a share of its length. It is followed once the take is up. */
function useLinkedFrame(controls: PlayerControls, shown: ShownTakes | null): void {
  const query = useQueryParams();
  const link = query.has('frame') || query.has('share') ? query.toString() : null;
  const followed = useRef<string>(null);
  useEffect(() => {
    if (link === followed.current || (link && !shown)) return;
    followed.current = link;
    if (!link || !shown) return;
    // Beside new holds, the take itself is in the other panel.
    const role = shown.choice.timing ? 'before' : 'after';
    const last = (shown.strip.clips[role]?.frames ?? 1) - 1;
    const frame = Number(query.get('frame') ?? Number(query.get('share')) * last);
    seekOwnFrame(controls, shown, role, Math.round(frame) || 0);
  });
}

/** The takes named in the URL. Without any, the newest and what it revises. */
function usePair({ takes, is_ours }: LotView): [Pair, (pair: Pair | null) => void] {
  const query = useQueryParams();
  const named = (name: string | null | undefined): TakeView | undefined =>
    takes.find((take) => take.name === name);
  const chosen = named(query.get('new'));
  const after = chosen ?? takes.at(-1);
  const before =
    chosen && query.has('old')
      ? named(query.get('old'))
      : (named(after?.parent) ?? (is_ours ? takes[takes.indexOf(after as TakeView) - 1] : undefined));
  const choose = (pair: Pair | null): void =>
    navigate(changed({ old: pair && (pair.before ?? ''), new: pair?.after, frame: null, share: null }), {
      replace: true,
    });
  return [{ before: before?.name, after: after?.name }, choose];
}

/** Puts a take in a role. If it had the other role the two swap, and the old take can be put away. */
export function withRole(pair: Pair, role: TakeRole, name: string): Pair {
  const other = role === 'before' ? 'after' : 'before';
  if (pair[role] === name) return role === 'before' ? { after: pair.after } : pair;
  const next = { [role]: name, [other]: pair[other] === name ? pair[role] : pair[other] };
  return next.after === undefined ? pair : next;
}
