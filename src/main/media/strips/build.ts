import { framesPerSecond } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { stampRect } from '../../../common/stamp.ts';
import type { Exposure, StripLayout } from '../../../common/strip.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { checkFrames, checkHeight, checkSize } from '../clip.ts';
import { encodeStrip, type StripPlan } from './encode.ts';
import { checkInput, type StripInput } from './input.ts';
import { fittingHeight, layOut, type PanelBox, PHONE_WIDTH } from './layout.ts';
import { COMPACT_FORMAT, cachedMp4, STRIP_FORMAT } from './mp4.ts';
import { type Extent, endOnStrip, type Schedule, schedule, stripRate, timingWarnings } from './schedule.ts';
import { type SoundSource, soundOfPicture, soundRecipe } from './sound.ts';

/** It is as long as its longest input, unless given an extent. */
export interface StripRequest<Role extends string> extends Partial<Extent> {
  /** One to three, from left to right. */
  inputs: StripInput<Role>[];
  height?: number;
  /** Gives the takes panels of one size, stamps each frame for the player, and allows no sound of a take's own. */
  blind?: boolean;
  /** Small enough to send over a network or in a packet, and slower to seek in. */
  isCompact?: boolean;
  soundFrom?: Role;
  /** Heard in place of any input's own. It belongs to no panel, so a blind strip may have it. */
  soundtrack?: SoundSource;
}

/** Only the `StripLayout` part may reach a critic. */
export interface Strip<Role extends string = string> extends StripLayout<Role> {
  /** In the cache, where it stays for an hour at least. Ask again rather than keep the path. */
  path: string;
  warnings: string[];
  exposures: Partial<Record<Role, Omit<Exposure, 'changes'>>>;
}

export interface TimelinePlan<Role extends string = string>
  extends Pick<StripPlan, 'fps' | 'frames' | 'sound'>,
    Extent {
  tracks: (Schedule & { input: StripInput<Role> })[];
}

const MAX_PANELS = 3;

export async function buildStrip<Role extends string>(
  request: StripRequest<Role>,
  work: Work = {},
): Promise<Strip<Role>> {
  const plan = planStrip(request);
  const { fps, frames, tracks } = plan;
  const format = request.isCompact ? COMPACT_FORMAT : STRIP_FORMAT;
  const make = (draft: string): Promise<void> => encodeStrip(plan, draft, work, { format });
  const path = await cachedMp4([format, recipeOf(plan)], frames, make, work.signal);
  const exposures: Strip<Role>['exposures'] = {};
  for (const { input, panel, keys, missing, ownFrames } of tracks)
    exposures[panel.role] = { keys, missing, ownFrames, firstNumber: input.clip.firstNumber };
  const panels = tracks.map(({ panel }) => panel);
  return {
    fps,
    frames,
    panels,
    hasSound: plan.sound !== undefined,
    path,
    warnings: stripWarnings(plan),
    exposures,
  };
}

/** When each picture is shown. Nothing is decoded. */
export function planTimeline<Role extends string>(request: StripRequest<Role>): TimelinePlan<Role> {
  const { inputs, blind, soundFrom, from = 0 } = request;
  inputs.forEach(checkInput);
  const fps = stripRate(inputs);
  const frames = request.frames ?? Math.max(...inputs.map((input) => endOnStrip(input, fps)));
  checkFrames('The strip', frames);
  const tracks = inputs.map((input) => ({ input, ...schedule(input, fps, { from, frames }) }));
  const heard = inputs.find(
    ({ role, clip, isSource }) => role === soundFrom && clip.hasSound && (isSource || !blind),
  );
  const whole = request.soundtrack ?? (heard && soundOfPicture(heard));
  const sound = whole && { ...whole, delay: whole.delay - from / framesPerSecond(fps) };
  return { fps, from, frames, tracks, sound };
}

/** The same, and where in the strip. */
export function planStrip<Role extends string>(request: StripRequest<Role>): StripPlan<Role> {
  const { inputs, blind = false } = request;
  if (inputs.length === 0 || inputs.length > MAX_PANELS)
    throw new Refusal(`A strip has from 1 to ${MAX_PANELS} panels.`);
  const timeline = planTimeline(request);
  const height = request.height ?? fittingHeight(inputs, blind);
  checkHeight(height);
  const { boxes, ...bare } = layOut(inputs, height, blind);
  const stamp = blind ? stampRect(boxes.map(({ panel }) => panel)) : undefined;
  const size = stamp ? { width: Math.max(bare.width, stamp.width), height: stamp.y + stamp.height } : bare;
  checkSize('The strip', size);
  const tracks = timeline.tracks.map((track, index) => ({ ...track, ...(boxes[index] as PanelBox<Role>) }));
  return { ...timeline, ...size, tracks, stamp };
}

/** All that the file depends on. Names, roles and keys are not among it. */
export function recipeOf({ fps, width, height, tracks, sound }: StripPlan): unknown {
  return [
    [fps, width, height],
    tracks.map(({ input, pictures, shown, look, x }) => [
      input.clip.digest,
      !input.isSource,
      pictures,
      shown,
      look,
      x,
    ]),
    sound && soundRecipe(sound),
  ];
}

export function stripWarnings(plan: StripPlan): string[] {
  const tooWide = `The strip is ${plan.width} pixels wide. Most phones play up to ${PHONE_WIDTH}.`;
  return [...timelineWarnings(plan), ...(plan.width > PHONE_WIDTH ? [tooWide] : [])];
}

export function timelineWarnings({ fps, from, frames, tracks }: TimelinePlan): string[] {
  // With only cycles on it a strip seems to have no end, so the jump where it loops would be blamed on a take.
  const isEndless = tracks.every(({ input }) => input.cycle);
  const jump = (turn: number): string[] =>
    isEndless && frames % turn !== 0
      ? [
          `The cycle of ${counted(turn, 'frame')} jumps each time this strip of ${frames} loops. That jump is not in the take.`,
        ]
      : [];
  const warnings = tracks.flatMap(({ input }) =>
    [
      ...input.clip.warnings,
      ...timingWarnings(input, fps, { from, frames }),
      ...jump(endOnStrip(input, fps)),
    ].map((warning) => `${input.name}: ${warning}`),
  );
  return [...new Set(warnings)];
}
