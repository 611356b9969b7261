import type { Panel } from '../../../common/strip.ts';
import { FIT, type Zoom } from './zoom.ts';

export type Mode = 'side' | 'stacked' | 'single' | 'wipe' | 'difference' | 'overlay';

export type Onion = 'drawings' | 'keys';

export const CHANNELS = ['all', 'red', 'green', 'blue', 'alpha'] as const;
export const BACKDROPS = ['white', 'grey', 'black', 'checkerboard'] as const;

/** How a picture's values are shown. None of it changes a file. */
export interface Adjustments {
  /** Exposure: each stop doubles the light. */
  stops: number;
  channel: (typeof CHANNELS)[number];
  /** What shows through transparency. */
  backdrop: (typeof BACKDROPS)[number];
}

export const UNADJUSTED: Adjustments = { stops: 0, channel: 'all', backdrop: 'white' };

export interface View extends Adjustments {
  mode: Mode | undefined;
  /** What stands in until the user picks a mode: whichever gives the larger pictures. */
  natural: 'side' | 'stacked';
  /** Each panel's height when it is fitted, in the screen's own pixels. Like `natural`, it follows from the room. */
  fitted: Record<string, number> | undefined;
  /** The panel that is shown alone, or drawn over the footage. */
  role: string | undefined;
  /** The one that was chosen before it. Of many takes, these two go to the wipe. */
  rival: string | undefined;
  zoom: Zoom;
  mirrored: boolean;
  /** How far across the screen the wipe stands, from 0 to 1. */
  wipe: number;
  /** How strongly the footage shows under the drawing, from 0 to 1. */
  footage: number;
  /** Which neighbours show through a paused drawing. */
  onion: Onion | undefined;
}

export const OPENING_VIEW: View = {
  ...UNADJUSTED,
  mode: undefined,
  natural: 'side',
  fitted: undefined,
  role: undefined,
  rival: undefined,
  zoom: FIT,
  mirrored: false,
  wipe: 0.5,
  footage: 0.5,
  onion: undefined,
};

/** What one screen shows: a panel, plainly or with another laid over it. */
export interface ScreenScene {
  panel: Panel;
  over?: { panel: Panel; blend: 'wipe' | 'difference' | 'overlay' };
}

const isFootage = (panel: Panel): boolean => panel.role === 'source';
const isOfTwo = (mode: Mode | undefined): mode is 'wipe' | 'difference' =>
  mode === 'wipe' || mode === 'difference';

export function modesFor(panels: Panel[]): Mode[] {
  if (panels.length < 2) return [];
  const modes: Mode[] = ['side', 'stacked', 'single', 'wipe', 'difference'];
  return panels.some(isFootage) ? [...modes, 'overlay'] : modes;
}

/** The panels among which a mode lets the user flip. */
export function choicesFor(mode: Mode | undefined, panels: Panel[]): Panel[] {
  const takes = panels.filter((panel) => !isFootage(panel));
  if (mode === 'overlay' || (isOfTwo(mode) && takes.length > 2)) return takes;
  return mode === 'single' ? panels : [];
}

export function scenesFor(
  { mode, role, rival }: Pick<View, 'mode' | 'role' | 'rival'>,
  panels: Panel[],
): ScreenScene[] {
  const footage = panels.find(isFootage);
  const takes = panels.filter((panel) => !isFootage(panel));
  const isPicked = (panel: Panel): number => Number(panel.role === role || panel.role === rival);
  const two = [...takes].sort((a, b) => isPicked(b) - isPicked(a)).slice(0, 2);
  const [first, second = footage] = takes.filter((take) => two.includes(take));
  const chosen = choicesFor(mode, panels).find((panel) => panel.role === role) ?? first;
  if (chosen && mode === 'single') return [{ panel: chosen }];
  if (chosen && footage && mode === 'overlay')
    return [{ panel: footage, over: { panel: chosen, blend: mode } }];
  if (first && second && isOfTwo(mode)) {
    return [{ panel: first, over: { panel: second, blend: mode } }];
  }
  return panels.map((panel) => ({ panel }));
}

/** The panel that 1:1 and saving go by: the last take on screen, or else the footage. */
export function mainPanel(scenes: ScreenScene[]): Panel {
  const panels = scenes.flatMap(panelsIn);
  return panels.findLast((panel) => !isFootage(panel)) ?? (panels[0] as Panel);
}

export function panelsIn({ panel, over }: ScreenScene): Panel[] {
  return over ? [panel, over.panel] : [panel];
}

export function aspectOf({ panel, over }: ScreenScene): number {
  return Math.max(...[panel, over?.panel ?? panel].map(({ width, height }) => width / height));
}

export function titleOf({ panel, over }: ScreenScene, labels: Record<string, string>): string {
  const under = labels[panel.role] ?? '';
  if (!over) return under;
  const above = labels[over.panel.role];
  return {
    wipe: `${under} on the left, ${above} on the right`,
    difference: `Difference between ${under} and ${above}`,
    overlay: `${above} over ${under}`,
  }[over.blend];
}
