import * as commands from './commands.ts';
import type { Deck } from './deck.ts';
import { FIT } from './view/zoom.ts';

export interface Shortcut {
  does: string;
  /** What each key does, by its name in the help. */
  keys: Record<string, (deck: Deck) => void>;
  studioOnly?: true;
  /** Whether holding the key down repeats it. */
  repeats?: true;
}

export const ZOOM_STEP = Math.SQRT2;

const SHORTCUTS: Shortcut[] = [
  { does: 'Play or pause', keys: { Space: commands.togglePlay } },
  {
    does: 'One frame back or on',
    keys: { '←': ({ playback }) => playback.step(-1), '→': ({ playback }) => playback.step(1) },
    repeats: true,
  },
  {
    does: 'Play backward, pause, play forward; twice for double speed',
    keys: {
      J: (deck) => commands.shuttle(deck, -1),
      K: ({ playback }) => playback.change({ direction: 0 }),
      L: (deck) => commands.shuttle(deck, 1),
    },
  },
  {
    does: 'Slower or faster',
    keys: { '[': (deck) => commands.shiftSpeed(deck, -1), ']': (deck) => commands.shiftSpeed(deck, 1) },
  },
  {
    does: 'First or last frame',
    keys: {
      Home: ({ playback }) => playback.seek(playback.range.first),
      End: ({ playback }) => playback.seek(playback.range.last),
    },
  },
  {
    does: 'Start the loop here, end it here, clear it',
    keys: {
      I: (deck) => commands.markLoop(deck, 'first'),
      O: (deck) => commands.markLoop(deck, 'last'),
      U: ({ playback }) => playback.change({ loop: undefined }),
    },
    studioOnly: true,
  },
  {
    does: 'Previous or next key',
    keys: { ',': (deck) => commands.goToKey(deck, -1), '.': (deck) => commands.goToKey(deck, 1) },
    studioOnly: true,
    repeats: true,
  },
  { does: 'Keys only', keys: { H: commands.toggleKeysOnly }, studioOnly: true },
  {
    does: 'One picture alone',
    keys: Object.fromEntries([0, 1, 2].map((at) => [at + 1, (deck: Deck) => commands.showPanel(deck, at)])),
  },
  { does: 'All the pictures', keys: { 0: ({ view }) => view.set({ mode: undefined }) } },
  { does: 'Wipe', keys: { W: (deck) => commands.toggleMode(deck, 'wipe') } },
  { does: 'Difference', keys: { X: (deck) => commands.toggleMode(deck, 'difference') } },
  { does: 'Drawing over footage', keys: { V: (deck) => commands.toggleMode(deck, 'overlay') } },
  { does: 'Onion skin: drawings, keys or none', keys: { N: commands.cycleOnion }, studioOnly: true },
  { does: 'Mirror', keys: { M: ({ view }) => view.set({ mirrored: !view.state.mirrored }) } },
  {
    does: 'Zoom in, zoom out, fit',
    keys: {
      '+': (deck) => commands.zoomBy(deck, ZOOM_STEP),
      '-': (deck) => commands.zoomBy(deck, 1 / ZOOM_STEP),
      F: ({ view }) => view.set({ zoom: FIT }),
    },
    repeats: true,
  },
  {
    does: 'Pan',
    keys: {
      'Shift ←': (deck) => commands.look(deck, { x: -1, y: 0 }),
      'Shift →': (deck) => commands.look(deck, { x: 1, y: 0 }),
      'Shift ↑': (deck) => commands.look(deck, { x: 0, y: -1 }),
      'Shift ↓': (deck) => commands.look(deck, { x: 0, y: 1 }),
    },
    repeats: true,
  },
];

export function shortcutsFor({ variant, shortcuts }: Deck): Shortcut[] {
  return [...SHORTCUTS, ...shortcuts].filter((shortcut) => variant === 'studio' || !shortcut.studioOnly);
}
