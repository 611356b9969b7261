import { Refusal } from '../../../common/refusal.ts';
import { stampRect } from '../../../common/stamp.ts';
import type { Exposure, StripLayout } from '../../../common/strip.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { replaceFile } from '../../system/index.ts';
import { cached, entryPath, readJsonEntry, touch } from '../cache.ts';
import { checkFrames, checkHeight, checkSize } from '../clip.ts';
import { encodeStrip, type StripPlan } from './encode.ts';
import { checkInput, type StripInput, usedFrames } from './input.ts';
import { fittingHeight, layOut, type PanelBox, PHONE_WIDTH } from './layout.ts';
import { countFrames } from './mp4.ts';
import { endOnStrip, schedule, stripRate, timingWarnings } from './schedule.ts';

export interface StripRequest<Role extends string> {
  /** One to three, from left to right. */
  inputs: StripInput<Role>[];
  height?: number;
  /** Gives the takes panels of one size, and allows no sound but the source's. */
  blind?: boolean;
  /** Adds the band by which the player knows each frame. A blind strip has it. */
  stamped?: boolean;
  soundFrom?: Role;
  /** As long as the longest input, unless given. */
  frames?: number;
}

/** Only the `StripLayout` part may reach a critic. */
export interface Strip<Role extends string = string> extends StripLayout<Role> {
  /** In the cache, where it stays for an hour at least. Ask again rather than keep the path. */
  path: string;
  warnings: string[];
  exposures: Partial<Record<Role, Exposure>>;
}

const MAX_PANELS = 3;

export async function buildStrip<Role extends string>(
  request: StripRequest<Role>,
  work: Work = {},
): Promise<Strip<Role>> {
  const plan = planStrip(request);
  const { fps, frames, tracks } = plan;
  const recipe = recipeOf(plan);
  const [path, changesPath] = [entryPath(recipe, 'mp4'), entryPath(recipe, 'json')];
  const read = async (): Promise<number[][] | null> => {
    await touch(changesPath);
    return (await countFrames(path)) === frames ? readJsonEntry(changesPath) : null;
  };
  const make = async (draft: string): Promise<void> =>
    replaceFile(changesPath, JSON.stringify(await encodeStrip(plan, draft, work)));
  const changes = await cached({ path, read, make }, work.signal);
  const exposures: Strip<Role>['exposures'] = {};
  for (const [index, { input, panel, keys, missing, ownFrames }] of tracks.entries()) {
    exposures[panel.role] = {
      changes: changes[index] as number[],
      keys,
      missing,
      ownFrames,
      firstNumber: input.clip.firstNumber,
    };
  }
  const panels = tracks.map(({ panel }) => panel);
  return {
    fps,
    frames,
    panels,
    hasSound: plan.sound !== undefined,
    path,
    warnings: warningsOf(plan),
    exposures,
  };
}

/** Where and when each picture is shown. Nothing is decoded. */
export function planStrip<Role extends string>(request: StripRequest<Role>): StripPlan<Role> {
  const { inputs, blind = false, stamped = blind, soundFrom } = request;
  if (inputs.length === 0 || inputs.length > MAX_PANELS)
    throw new Refusal(`A strip has from 1 to ${MAX_PANELS} panels.`);
  inputs.forEach(checkInput);
  const height = request.height ?? fittingHeight(inputs, blind);
  checkHeight(height);
  const { places, ...bare } = layOut(inputs, height, blind);
  const stamp = stamped ? stampRect(places.map(({ panel }) => panel)) : undefined;
  const size = stamp ? { width: Math.max(bare.width, stamp.width), height: stamp.y + stamp.height } : bare;
  checkSize('The strip', size);
  const fps = stripRate(inputs);
  const frames = request.frames ?? Math.max(...inputs.map((input) => endOnStrip(input, fps)));
  checkFrames('The strip', frames);
  const tracks = inputs.map((input, index) => ({
    input,
    ...(places[index] as PanelBox<Role>),
    ...schedule(input, fps, frames),
  }));
  const sound = inputs.find(
    ({ role, clip, isSource }) => role === soundFrom && clip.hasSound && (isSource || !blind),
  );
  return { ...size, fps, frames, tracks, sound, stamp };
}

/** All that the file depends on. Names, roles and keys are not among it. */
function recipeOf({ fps, width, height, tracks, sound }: StripPlan): unknown {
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
    sound && [sound.clip.digest, usedFrames(sound), sound.offset ?? 0, sound.cycle ?? false],
  ];
}

function warningsOf({ fps, frames, width, tracks }: StripPlan): string[] {
  // With only cycles on it a strip seems to have no end, so the jump where it loops would be blamed on a take.
  const isEndless = tracks.every(({ input }) => input.cycle);
  const jump = (turn: number): string[] =>
    isEndless && frames % turn !== 0
      ? [
          `The cycle of ${counted(turn, 'frame')} jumps each time this strip of ${frames} loops. That jump is not in the take.`,
        ]
      : [];
  const warnings = tracks.flatMap(({ input }) =>
    [...input.clip.warnings, ...timingWarnings(input, fps, frames), ...jump(endOnStrip(input, fps))].map(
      (warning) => `${input.name}: ${warning}`,
    ),
  );
  if (width > PHONE_WIDTH)
    warnings.push(`The strip is ${width} pixels wide. Most phones play up to ${PHONE_WIDTH}.`);
  return [...new Set(warnings)];
}
