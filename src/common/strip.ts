import type { Requests } from './formats/requests.ts';
import type { Rate } from './rate.ts';
import { lowest } from './statistics.ts';
import type { Streams } from './streams.ts';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One picture's rectangle, in pixels: in a strip, or in its own stream. */
export interface Panel<Role extends string = string> extends Rect {
  role: Role;
}

/** All that a player needs to know of a strip. A critic may see it, so it names no take. */
export interface StripLayout<Role extends string = string> {
  fps: Rate;
  frames: number;
  panels: Panel<Role>[];
  hasSound: boolean;
}

/** What the animator's timeline shows of one panel, in strip frames. Never sent to a critic. */
export interface Exposure {
  /** The frames on which a new drawing starts; those between are holds. */
  changes: number[];
  keys: number[];
  /** Frames that hold the drawing before because their own file is missing. */
  missing: number[];
  /** For each strip frame, the panel's own frame. They differ with a slide, a trim or another rate. */
  ownFrames: number[];
  /** The panel's own number for its frame 0. */
  firstNumber: number;
}

export type TakeRole = 'before' | 'after';
export type StudioRole = TakeRole | 'source';
/** The takes on screen, by name. */
export type Pair = Partial<Record<TakeRole, string>>;

export const MOST_IN_GRID = 9;

/** Not the bare name, since a take may be called "source". */
export function roleInGrid(take: string): string {
  return `take/${take}`;
}

export interface PlayedPanels<Role extends string = string> {
  /** Their URLs are relative to the studio's page. */
  streams: Streams<Role>;
  layout: StripLayout<Role>;
  exposures: Partial<Record<Role, Exposure>>;
  /** Finding a new take's holds means decoding it all, so they are asked for after its first picture. */
  lacksHolds: boolean;
  warnings: string[];
}

export interface StudioPanels extends PlayedPanels<StudioRole> {
  /** Each panel in its own frames. */
  clips: Partial<Record<StudioRole, { frames: number; keys: number[]; isMatrixAssumed?: boolean }>>;
  planes: PlaneName[];
}

/** The number by which people know each frame of a strip: that of the panel's own frame, wherever it is slid. */
export function frameNumbers({
  ownFrames,
  firstNumber,
}: Pick<Exposure, 'ownFrames' | 'firstNumber'>): number[] {
  return ownFrames.map((frame) => firstNumber + frame);
}

export interface PlaneName {
  id: string;
  label: string;
}

/**
 * A slid cycle's frames are not in order, and a slide, a trim or another rate may leave some out.
 * Of two that are as near, it gives the later.
 */
export function nearestStripFrame(ownFrames: number[], frame: number): number {
  return lowest(ownFrames.keys(), (at) => Math.abs((ownFrames[at] as number) - frame - 0.25)) ?? 0;
}

export function panelLabels({
  before,
  after,
  draft,
  timing,
}: Requests['strip']): Record<'before' | 'after' | 'source', string> {
  return {
    before: `Old: ${before}`,
    after: draft
      ? 'Draft'
      : timing
        ? `${after}, retimed`
        : before === undefined
          ? `${after}`
          : `New: ${after}`,
    source: 'Source',
  };
}
