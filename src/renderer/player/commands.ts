// All that a key or a button can ask of the player.
import { clamp } from '../../common/statistics.ts';
import { type Deck, keysByRole } from './deck.ts';
import { type Direction, neighbourKey } from './engine/course.ts';
import { SPEEDS } from './engine/Playback.ts';
import { MOST_STOPS, STOP_STEP } from './view/adjust.ts';
import {
  BACKDROPS,
  CHANNELS,
  choicesFor,
  type Mode,
  modesFor,
  type Onion,
  OPENING_VIEW,
} from './view/view.ts';
import { FIT, panned, type ScreenPoint, zoomed } from './view/zoom.ts';

const PAN_STEP = 0.1;

export function togglePlay({ playback }: Deck): void {
  playback.change({ direction: playback.state.direction === 0 ? 1 : 0 });
}

/** J and L: play one way; pressed again, go between normal and double speed. */
export function shuttle({ playback }: Deck, direction: Direction): void {
  const again = playback.state.direction === direction;
  const speed = playback.state.speed === 1 ? 2 : 1;
  playback.change(again ? { speed } : { direction, speed: Math.min(1, playback.state.speed) });
}

export function shiftSpeed({ playback }: Deck, by: Direction): void {
  const speed = SPEEDS[SPEEDS.indexOf(playback.state.speed) + by];
  if (speed) playback.change({ speed });
}

/** A mark that would cross the other one sends that one back to its end of the shot. */
export function markLoop({ playback }: Deck, end: 'first' | 'last'): void {
  const marked = { [end]: playback.state.frame };
  const loop = { ...playback.range, ...marked };
  playback.change({ loop: loop.first <= loop.last ? loop : { ...playback.whole, ...marked } });
}

/** Goes by the chosen panel's keys when it is shown alone, and otherwise by everyone's. */
export function goToKey(deck: Deck, direction: Direction): void {
  const { mode, role = '' } = deck.view.state;
  const all = keysByRole(deck);
  const own = choicesFor(mode, deck.strip.panels).length > 0 ? all.get(role) : undefined;
  const keys = own ?? [...all.values()].flat().sort((a, b) => a - b);
  const key = neighbourKey(keys, deck.playback.state.frame, direction);
  if (key !== undefined) deck.playback.seek(key);
}

export function toggleKeysOnly(deck: Deck): void {
  const keys = keysByRole(deck);
  deck.playback.change({ heldKeys: deck.playback.state.heldKeys || keys.size === 0 ? undefined : keys });
}

function setMode({ view, strip }: Deck, mode: Mode): void {
  if (!modesFor(strip.panels).includes(mode)) return;
  const choices = choicesFor(mode, strip.panels).map((panel) => panel.role);
  const { role = '' } = view.state;
  view.set({ mode, role: choices.includes(role) ? role : (choices[0] ?? role) });
}

export function toggleMode(deck: Deck, mode: Mode): void {
  if (deck.view.state.mode === mode) deck.view.set({ mode: undefined });
  else setMode(deck, mode);
}

/** Shows one panel alone, unless the view has its own use for it: over the footage, or in the wipe. */
export function showPanel({ view, strip }: Pick<Deck, 'view' | 'strip'>, index: number): void {
  const panel = strip.panels[index];
  if (!panel) return;
  const { mode, role, rival } = view.state;
  view.set({
    mode: choicesFor(mode, strip.panels).includes(panel) ? mode : 'single',
    role: panel.role,
    rival: role === panel.role ? rival : role,
  });
}

/** Undoes all that stops a viewing from counting. What follows from the room stays. */
export function viewNormally({ playback, view }: Pick<Deck, 'playback' | 'view'>): void {
  const { natural, fitted } = view.state;
  view.set({ ...OPENING_VIEW, natural, fitted });
  playback.change({ speed: 1 });
}

export function zoomBy({ view }: Deck, factor: number): void {
  view.set({ zoom: zoomed(view.state.zoom, factor) });
}

export function toggleActualSize({ view }: Deck): void {
  const { zoom } = view.state;
  view.set({ zoom: zoom.isActualSize ? FIT : { ...zoom, isActualSize: true } });
}

export function expose({ view }: Deck, by: Direction): void {
  view.set({ stops: clamp(view.state.stops + by * STOP_STEP, -MOST_STOPS, MOST_STOPS) });
}

export function cycleChannel({ view }: Deck): void {
  view.set({ channel: after(view.state.channel, CHANNELS) });
}

export function cycleBackdrop({ view }: Deck): void {
  view.set({ backdrop: after(view.state.backdrop, BACKDROPS) });
}

function after<Name>(name: Name, names: readonly Name[]): Name {
  return names[(names.indexOf(name) + 1) % names.length] as Name;
}

/** Looks further in a direction on the screen. */
export function look({ view }: Deck, { x, y }: ScreenPoint): void {
  const { zoom, mirrored } = view.state;
  const step = PAN_STEP / zoom.scale;
  view.set({ zoom: panned(zoom, { x: (mirrored ? x : -x) * step, y: -y * step }) });
}

export function cycleOnion(deck: Deck): void {
  const order: (Onion | undefined)[] = [
    undefined,
    'drawings',
    keysByRole(deck).size > 0 ? 'keys' : undefined,
  ];
  deck.view.set({ onion: order[order.indexOf(deck.view.state.onion) + 1] });
}
