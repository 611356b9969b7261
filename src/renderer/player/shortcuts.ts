import { type RefObject, useEffect, useEffectEvent } from 'react';
import type { Command } from '../ui/index.ts';
import * as commands from './commands.ts';
import type { Deck } from './deck.ts';
import { FIT } from './view/zoom.ts';

export interface Shortcut {
  /** One for each key, unless they all do the same. */
  does: string | string[];
  /** What each key does, by its name in the list of commands. */
  keys: Record<string, (deck: Deck) => void>;
  studioOnly?: true;
  /** Whether holding the key down repeats it. */
  repeats?: true;
}

export const ZOOM_STEP = Math.SQRT2;

const SHORTCUTS: Shortcut[] = [
  { does: 'Play or pause', keys: { Space: commands.togglePlay } },
  {
    does: ['One frame back', 'One frame on'],
    keys: { '←': ({ playback }) => playback.step(-1), '→': ({ playback }) => playback.step(1) },
    repeats: true,
  },
  {
    does: ['Play backward; twice for double speed', 'Pause', 'Play forward; twice for double speed'],
    keys: {
      J: (deck) => commands.shuttle(deck, -1),
      K: ({ playback }) => playback.change({ direction: 0 }),
      L: (deck) => commands.shuttle(deck, 1),
    },
  },
  {
    does: ['Slower', 'Faster'],
    keys: { '[': (deck) => commands.shiftSpeed(deck, -1), ']': (deck) => commands.shiftSpeed(deck, 1) },
  },
  {
    does: ['First frame', 'Last frame'],
    keys: {
      Home: ({ playback }) => playback.seek(playback.range.first),
      End: ({ playback }) => playback.seek(playback.range.last),
    },
  },
  {
    does: ['Start the loop here', 'End the loop here', 'Clear the loop'],
    keys: {
      I: (deck) => commands.markLoop(deck, 'first'),
      O: (deck) => commands.markLoop(deck, 'last'),
      U: ({ playback }) => playback.change({ loop: undefined }),
    },
    studioOnly: true,
  },
  {
    does: ['Previous key', 'Next key'],
    keys: { ',': (deck) => commands.goToKey(deck, -1), '.': (deck) => commands.goToKey(deck, 1) },
    studioOnly: true,
    repeats: true,
  },
  { does: 'Keys only', keys: { H: commands.toggleKeysOnly }, studioOnly: true },
  { does: 'Wipe', keys: { W: (deck) => commands.toggleMode(deck, 'wipe') } },
  { does: 'Difference', keys: { X: (deck) => commands.toggleMode(deck, 'difference') } },
  { does: 'Drawing over footage', keys: { V: (deck) => commands.toggleMode(deck, 'overlay') } },
  { does: 'Onion skin: drawings, keys or none', keys: { N: commands.cycleOnion }, studioOnly: true },
  { does: 'Mirror', keys: { M: ({ view }) => view.set({ mirrored: !view.state.mirrored }) } },
  {
    does: ['Zoom in', 'Zoom out', 'Fit the picture'],
    keys: {
      '+': (deck) => commands.zoomBy(deck, ZOOM_STEP),
      '-': (deck) => commands.zoomBy(deck, 1 / ZOOM_STEP),
      F: ({ view }) => view.set({ zoom: FIT }),
    },
    repeats: true,
  },
  { does: 'Actual size, 1:1', keys: { A: commands.toggleActualSize }, studioOnly: true },
  {
    does: ['Less exposure', 'More exposure'],
    keys: { '<': (deck) => commands.expose(deck, -1), '>': (deck) => commands.expose(deck, 1) },
    studioOnly: true,
    repeats: true,
  },
  { does: 'Channel: red, green, blue, alpha or all', keys: { C: commands.cycleChannel }, studioOnly: true },
  {
    does: 'Behind transparency: grey, black, checkerboard or white',
    keys: { T: commands.cycleBackdrop },
    studioOnly: true,
  },
  {
    does: ['Pan left', 'Pan right', 'Pan up', 'Pan down'],
    keys: {
      'Shift ←': (deck) => commands.look(deck, { x: -1, y: 0 }),
      'Shift →': (deck) => commands.look(deck, { x: 1, y: 0 }),
      'Shift ↑': (deck) => commands.look(deck, { x: 0, y: -1 }),
      'Shift ↓': (deck) => commands.look(deck, { x: 0, y: 1 }),
    },
    repeats: true,
  },
];

const ARROWS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };
const ALIASES: Record<string, string> = { ' ': 'Space', '=': '+' };

const TAKES_TEXT =
  'textarea, select, :read-write, input:not([type=checkbox], [type=radio], [type=range], [type=button])';
const TAKES_ARROWS = 'input, [role=tab], [role=radio], [role=option], [role=menuitem], [role=separator]';
const TAKES_SPACE = `${TAKES_ARROWS}, button, summary, [role=button], [role=checkbox], [role=switch]`;

export function commandsFor(deck: Deck): Command[] {
  const each = shortcutsFor(deck).flatMap(({ does, keys }) =>
    Object.entries(keys).map(([key, run], at) => ({ key, run, does: [does].flat()[at] ?? String(does) })),
  );
  return [...new Set(each.map(({ does }) => does))].map((does) => {
    const alike = each.filter((other) => other.does === does);
    return { does, keys: alike.map(({ key }) => key), run: () => alike[0]?.run(deck) };
  });
}

function shortcutsFor({ variant, shortcuts, strip, labels }: Deck): Shortcut[] {
  const alone = strip.panels.slice(0, 9).map(
    ({ role }, at): Shortcut => ({
      does: `One picture alone: ${labels[role] ?? at + 1}`,
      keys: { [at + 1]: (deck) => commands.showPanel(deck, at) },
    }),
  );
  const all: Shortcut = {
    does: 'All the pictures',
    keys: { 0: ({ view }) => view.set({ mode: undefined }) },
  };
  return [...SHORTCUTS, ...alone, all, ...shortcuts].filter(
    (shortcut) => variant === 'studio' || !shortcut.studioOnly,
  );
}

/** The player's keys work wherever the focus is, unless something else has a better claim to them. */
export function useKeyboard(deck: Deck, root: RefObject<HTMLElement | null>, onHelp: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!root.current || isForOthers(event, root.current)) return;
    const name = nameOf(event);
    const shortcut = shortcutsFor(deck).find(({ keys }) => name in keys);
    const run = name === '?' ? onHelp : shortcut?.keys[name];
    if (!run) return;
    event.preventDefault();
    if (!event.repeat || shortcut?.repeats) run(deck);
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}

function nameOf({ key, code, shiftKey }: KeyboardEvent): string {
  const arrow = ARROWS[key];
  if (arrow) return shiftKey ? `Shift ${arrow}` : arrow;
  // On a layout with other letters, such as Russian, a key's place stands for it.
  if (/^\P{ASCII}$/u.test(key) && code.startsWith('Key')) return code.slice('Key'.length);
  return ALIASES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

function isForOthers(event: KeyboardEvent, player: HTMLElement): boolean {
  const { key, target } = event;
  // Many layouts type brackets with AltGr, which reports itself as Ctrl and Alt.
  const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (event.defaultPrevented || chord) return true;
  if ([...document.querySelectorAll('dialog[open]')].some((dialog) => !dialog.contains(player))) return true;
  const { top, bottom } = player.getBoundingClientRect();
  if (bottom <= 0 || top >= innerHeight) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches(TAKES_TEXT)) return true;
  if (key === ' ') return target.matches(TAKES_SPACE);
  return (key in ARROWS || key === 'Home' || key === 'End') && target.matches(TAKES_ARROWS);
}
