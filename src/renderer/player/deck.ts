import { type ReactNode, useSyncExternalStore } from 'react';
import type { Streams } from '../../common/streams.ts';
import { type Exposure, frameNumbers, type StripLayout } from '../../common/strip.ts';
import type { CutFeed } from './cut/CutFeed.ts';
import type { Range } from './engine/course.ts';
import type { Playback } from './engine/Playback.ts';
import type { Store } from './engine/Store.ts';
import type { Shortcut } from './shortcuts.ts';
import { type FramePictures, ghostsOf } from './view/paint.ts';
import type { View } from './view/view.ts';

/** What every part of one player works with. */
export interface Deck {
  /** A stream for each panel, the URL of a strip that holds them all, or a film's cut. */
  src: Streams | string | CutFeed;
  /** The URL of one frame of the strip without loss. */
  closeUp?: (frame: number) => string;
  strip: StripLayout;
  labels: Record<string, string>;
  variant: 'studio' | 'critic';
  exposures: Partial<Record<string, Exposure>>;
  /** What each frame of the timeline is called. Where there is none, frames count from 1. */
  numbers?: number[];
  playback: Playback;
  view: Store<View>;
  /** The owner's own keys. */
  shortcuts: Shortcut[];
  /** The owner's own marks on the timeline. */
  ticks: Range[];
  /** The owner's own buttons above a picture. */
  panelTools?: (role: string) => ReactNode;
}

export function isCut(src: Deck['src']): src is CutFeed {
  return typeof src !== 'string' && 'open' in src;
}

/** Renders again only when the one field changes, which matters at sixty frames a second. */
export function useField<State extends object, Key extends keyof State>(
  store: Store<State>,
  key: Key,
): State[Key] {
  return useSyncExternalStore(store.subscribe, () => store.state[key]);
}

/** The frame on screen, which the playhead may be ahead of. */
export function useFrameOnScreen(playback: Playback): number {
  return useSyncExternalStore(
    playback.subscribe,
    () => playback.state.presented?.frame ?? playback.state.frame,
  );
}

export function numberOn({ numbers }: Pick<Deck, 'numbers'>, frame: number): number {
  return numbers?.[frame] ?? frame + 1;
}

/** The number of the drawing that a panel shows at a frame, which under keys only is its last key's. */
export function numberShown(deck: Deck, role: string, frame: number): number {
  const exposure = deck.exposures[role];
  return numberOn(exposure ? { numbers: frameNumbers(exposure) } : deck, deck.playback.frameFor(role, frame));
}

/** The keys of each panel that has any, in order. */
export function keysByRole({ strip, exposures }: Pick<Deck, 'strip' | 'exposures'>): Map<string, number[]> {
  const entries = strip.panels.map(({ role }) => {
    const keys = (exposures[role]?.keys ?? []).filter((key) => key < strip.frames);
    return [role, keys.sort((a, b) => a - b)] as const;
  });
  return new Map(entries.filter(([, keys]) => keys.length > 0));
}

/** What is to be on screen now. Onion skins show only while paused. */
export function picturesOf({ playback, view, exposures }: Deck): FramePictures {
  const { direction, presented } = playback.state;
  const onion = direction === 0 ? view.state.onion : undefined;
  return {
    of: (role) => playback.pictureFor(role),
    ghosts: (role) =>
      ghostsOf(role === 'source' ? undefined : exposures[role], onion, presented?.frame ?? 0).flatMap(
        ({ frame, colour }) => {
          const picture = playback.pictureAt({ role, frame });
          return picture ? { picture, colour } : [];
        },
      ),
  };
}
