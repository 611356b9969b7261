import { type RefObject, useEffect, useEffectEvent } from 'react';
import type { Deck } from './deck.ts';
import { shortcutsFor } from './shortcuts.ts';

const ARROWS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };
const ALIASES: Record<string, string> = { ' ': 'Space', '=': '+' };

const TAKES_TEXT =
  'textarea, select, :read-write, input:not([type=checkbox], [type=radio], [type=range], [type=button])';
const TAKES_ARROWS = 'input, [role=tab], [role=radio], [role=option], [role=menuitem], [role=separator]';
const TAKES_SPACE = `${TAKES_ARROWS}, button, summary, [role=button], [role=checkbox], [role=switch]`;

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
