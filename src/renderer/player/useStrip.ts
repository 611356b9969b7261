import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { type Deck, keysByRole, useField } from './deck.ts';
import { ghostsOf } from './view/onion.ts';

const MEBIBYTE = 2 ** 20;
/** The studio's holds five seconds of three HD panels. A critic may be on a phone. */
const CACHE_BYTES = { studio: 768 * MEBIBYTE, critic: 128 * MEBIBYTE };

/** Keeps the deck's strip loaded. Returns a function that loads it again. */
export function useStrip(deck: Deck): () => void {
  const { src, strip, variant, playback } = deck;
  const [attempt, setAttempt] = useState(0);
  // Owners may build these objects anew on every render, so they are compared by content.
  const identity = JSON.stringify([src, strip, attempt]);
  const keys = JSON.stringify([...keysByRole(deck)]);

  const load = useEffectEvent((_identity: string) => playback.load(src, strip, CACHE_BYTES[variant]));
  // Before the next paint, so that no picture of the old strip is cut to the new one's panels.
  useLayoutEffect(() => {
    load(identity);
    return () => playback.unload();
  }, [playback, identity]);

  useEffect(() => {
    const held = new Map<string, number[]>(JSON.parse(keys));
    if (playback.state.heldKeys) playback.change({ heldKeys: held.size > 0 ? held : undefined });
  }, [playback, keys]);

  const onion = useField(deck.view, 'onion');
  const { exposures } = deck;
  useEffect(() => {
    if (!onion && !playback.state.alongside) return;
    const takes = Object.keys(exposures).filter((role) => role !== 'source');
    const ghosts = (frame: number): number[] =>
      takes.flatMap((role) => ghostsOf(exposures[role], onion, frame).map((ghost) => ghost.frame));
    playback.change({ alongside: onion && ghosts });
  }, [playback, onion, exposures]);

  useEffect(() => {
    // Playback waits while its tab is hidden.
    const carryOn = (): void => playback.change({});
    document.addEventListener('visibilitychange', carryOn);
    return () => document.removeEventListener('visibilitychange', carryOn);
  }, [playback]);

  return () => setAttempt(attempt + 1);
}
