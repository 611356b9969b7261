// Lays the inputs' pictures side by side, frame by frame, and encodes them.

import { framesPerSecond, type Rate } from '../../../common/rate.ts';
import { sum } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import { together } from '../../system/together.ts';
import type { Size } from '../clip.ts';
import { differsVisibly } from '../clips/holds.ts';
import { movieInput } from '../clips/read-movie.ts';
import type { Input } from '../ffmpeg/run.ts';
import { rawInput } from '../pictures/piped-pictures.ts';
import { paste, whitePicture } from '../pictures/yuv.ts';
import type { StripInput } from './input.ts';
import type { Place } from './layout.ts';
import { STRIP_FORMAT, TAG_BT709, writeMp4 } from './mp4.ts';
import { openReel, type Reel } from './reel.ts';
import type { Schedule } from './schedule.ts';
import { soundFilters } from './sound.ts';

export interface Track<Role extends string = string> extends Place<Role>, Schedule {
  input: StripInput<Role>;
}

export interface Plan<Role extends string = string> extends Size {
  fps: Rate;
  frames: number;
  tracks: Track<Role>[];
  sound: StripInput | undefined;
}

/** Writes the strip. Resolves, for each track, to the frames on which a new drawing starts. */
export async function encodeStrip(plan: Plan, path: string, work: Work): Promise<number[][]> {
  const { fps, frames, sound } = plan;
  await using opened = new AsyncDisposableStack();
  const reels = await openReels(plan.tracks, opened, work);
  const changes = plan.tracks.map((): number[] => []);
  const raw = [...rawInput('yuv420p', plan), '-framerate', fps];
  const inputs: Input[] = [{ options: raw, from: compose(plan, reels, changes, work) }];
  const options = ['-map', '0:v', '-vf', `setsar=1,${TAG_BT709}`];
  if (sound) {
    inputs.push(movieInput(sound.clip.media.files[0] as string));
    const filters = soundFilters(sound, frames / framesPerSecond(fps));
    options.push('-map', '1:a:0', '-af', filters.join(), '-c:a', 'aac', '-b:a', '160k');
  }
  await writeMp4(
    { inputs, outputs: [{ options: [...options, ...STRIP_FORMAT], to: path }], signal: work.signal },
    path,
    frames,
  );
  return changes;
}

function openReels(tracks: Track[], opened: AsyncDisposableStack, work: Work): Promise<Reel[]> {
  const total = sum(tracks.map(({ pictures }) => pictures.end - pictures.start));
  const decoded = tracks.map(() => 0);
  const open = async (
    { input, pictures, look }: Track,
    signal: AbortSignal,
    index: number,
  ): Promise<Reel> => {
    const onFrames = (count: number): void => {
      decoded[index] = count;
      work.report?.({ label: 'Decoding', done: sum(decoded), total });
    };
    const reel = opened.use(await openReel({ clip: input.clip, pictures, look }, { signal, onFrames }));
    decoded[index] = pictures.end - pictures.start;
    return reel;
  };
  return together(tracks, open, work.signal);
}

async function* compose(
  plan: Plan,
  reels: Reel[],
  changes: number[][],
  { report }: Work,
): AsyncGenerator<Buffer> {
  const canvas = whitePicture(plan);
  const painters = plan.tracks.map((track, index) => {
    const { look, shown, x, input } = track;
    let [picture, drawing] = [whitePicture(look), whitePicture(look)];
    // Footage is never held, however little moves in it.
    const isNoisy = input.clip.coding.isNoisy && !input.isSource;
    return async (frame: number): Promise<void> => {
      if (shown[frame] === shown[frame - 1]) return;
      await reels[index]?.read(shown[frame] as number, picture);
      paste(picture, look, canvas, plan, x);
      if (frame > 0 && (isNoisy ? !differsVisibly(drawing, picture, look) : drawing.equals(picture))) return;
      changes[index]?.push(frame);
      [drawing, picture] = [picture, drawing];
    };
  });
  for (let frame = 0; frame < plan.frames; frame++) {
    report?.({ label: 'Building the strip', done: frame, total: plan.frames });
    await Promise.all(painters.map((paint) => paint(frame)));
    yield canvas;
  }
  for (const reel of reels) await reel.finish();
}
