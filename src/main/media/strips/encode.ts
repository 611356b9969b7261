// Lays the inputs' pictures side by side, frame by frame, and encodes them.

import { open, stat } from 'node:fs/promises';
import { framesPerSecond, type Rate } from '../../../common/rate.ts';
import { writeStamp } from '../../../common/stamp.ts';
import { sum } from '../../../common/statistics.ts';
import type { Rect } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import { together } from '../../system/index.ts';
import { cached, entryPath } from '../cache.ts';
import { capInBytes, PROXY } from '../cache-cap.ts';
import type { Size } from '../clip.ts';
import type { FfmpegRun, Input } from '../ffmpeg/run.ts';
import { type Cut, decode, decodedPictures } from '../pictures/decode.ts';
import { byteLength, paste, RAW, rawInput, whitePicture } from '../pictures/raw.ts';
import type { StripInput } from './input.ts';
import { textPainter } from './labels.ts';
import type { PanelBox } from './layout.ts';
import { TAG_BT709, writeMp4 } from './mp4.ts';
import type { Schedule } from './schedule.ts';
import { fittedSound, type SoundSource } from './sound.ts';

export interface StripTrack<Role extends string = string> extends PanelBox<Role>, Schedule {
  input: StripInput<Role>;
}

export interface StripPlan<Role extends string = string> extends Size {
  fps: Rate;
  frames: number;
  tracks: StripTrack<Role>[];
  sound: SoundSource | undefined;
  stamp: Rect | undefined;
  /** Written under each panel, in the rows below them. */
  labels?: string[];
}

interface Encoding {
  format: string[];
  /** A path for its first frame, as a JPEG. */
  poster?: string;
}

interface PanelPictures extends AsyncDisposable {
  /** Fills `into` with one picture, counted from the start of the cut. */
  read(index: number, into: Buffer): Promise<void>;
  /** Refuses if the pictures that were read turn out to be damaged. */
  finish(): Promise<void>;
}

/** Of the cache's cap. By default that is about half a minute of 16:9. */
const MAX_PROXY_SHARE = 1 / 8;
/** JPEG is read as BT.601, in full range. */
const TO_JPEG = 'scale=in_color_matrix=bt709:out_color_matrix=bt601:out_range=pc,format=yuvj420p';
const FIRST_AS_JPEG = [
  '-map',
  '0:v',
  '-vf',
  `trim=end_frame=1,${TO_JPEG}`,
  '-c:v',
  'mjpeg',
  '-q:v',
  '4',
  '-f',
  'image2pipe',
];

export async function encodeStrip(
  plan: StripPlan,
  path: string,
  work: Work,
  { format, poster }: Encoding,
): Promise<void> {
  const { fps, frames, sound } = plan;
  await using opened = new AsyncDisposableStack();
  const panels = await openPanels(plan.tracks, opened, work);
  const raw = [...rawInput('yuv420p', plan), '-framerate', fps];
  const inputs: Input[] = [{ options: raw, from: compose(plan, panels, work) }];
  const options = ['-map', '0:v', '-vf', `setsar=1,${TAG_BT709}`];
  if (sound) {
    const fitted = fittedSound(sound, frames / framesPerSecond(fps), inputs.length);
    inputs.push(fitted.input);
    options.push(...fitted.options, '-c:a', 'aac', '-b:a', '160k');
  }
  const outputs = [{ options: [...options, ...format], to: path }];
  if (poster) outputs.push({ options: FIRST_AS_JPEG, to: poster });
  await writeMp4({ inputs, outputs, signal: work.signal }, path, frames);
}

function openPanels(
  tracks: StripTrack[],
  opened: AsyncDisposableStack,
  work: Work,
): Promise<PanelPictures[]> {
  const total = sum(tracks.map(({ pictures }) => pictures.end - pictures.start));
  const decoded = tracks.map(() => 0);
  const open = async (
    { input, pictures, look }: StripTrack,
    signal: AbortSignal,
    index: number,
  ): Promise<PanelPictures> => {
    const onFrames = (count: number): void => {
      decoded[index] = count;
      work.report?.({ label: 'Decoding', done: sum(decoded), total });
    };
    const panel = opened.use(
      await openPanelPictures({ clip: input.clip, pictures, look }, { signal, onFrames }),
    );
    decoded[index] = pictures.end - pictures.start;
    return panel;
  };
  return together(tracks, open, work.signal);
}

async function* compose(plan: StripPlan, panels: PanelPictures[], { report }: Work): AsyncGenerator<Buffer> {
  const canvas = whitePicture(plan);
  for (const [index, text] of plan.labels?.entries() ?? []) {
    const { x, height } = (plan.tracks[index] as StripTrack).panel;
    const width = (plan.tracks[index + 1]?.panel.x ?? plan.width) - x;
    (await textPainter({ x, y: height, width, height: plan.height - height }, canvas, plan))([text, '']);
  }
  const painters = plan.tracks.map(({ look, shown, x }, index) => {
    const picture = whitePicture(look);
    return async (frame: number): Promise<void> => {
      if (shown[frame] === shown[frame - 1]) return;
      await panels[index]?.read(shown[frame] as number, picture);
      paste(picture, look, canvas, plan, x);
    };
  });
  for (let frame = 0; frame < plan.frames; frame++) {
    report?.({ label: 'Building the strip', done: frame, total: plan.frames });
    await Promise.all(painters.map((paint) => paint(frame)));
    if (plan.stamp) writeStamp(frame, canvas, plan.width, plan.stamp);
    yield canvas;
  }
  for (const panel of panels) await panel.finish();
}

/**
 * A shot's pictures are kept as a proxy, uncompressed, which costs the next strip neither time nor
 * quality. A long clip would fill the disk that way, so it is decoded as it is read.
 */
async function openPanelPictures(
  cut: Cut,
  run: Pick<FfmpegRun, 'signal' | 'onFrames'>,
): Promise<PanelPictures> {
  const { clip, pictures, look } = cut;
  const bytes = byteLength(look) * (pictures.end - pictures.start);
  if (bytes > capInBytes() * MAX_PROXY_SHARE) return livePictures(cut, run.signal);
  const file = await cached(
    {
      path: entryPath([clip.digest, pictures, look], PROXY),
      read: async (path) => ((await stat(path)).size === bytes ? open(path, 'r+') : null),
      make: (draft) => decode(cut, 'yuv420p', { options: RAW, to: draft }, run),
    },
    run.signal,
  );
  const keepInUse = setInterval(() => file.utimes(new Date(), new Date()).catch(() => {}), 10_000);
  return {
    async read(index, into): Promise<void> {
      await file.read(into, 0, into.length, index * into.length);
    },
    async finish(): Promise<void> {},
    async [Symbol.asyncDispose](): Promise<void> {
      clearInterval(keepInUse);
      await file.close();
    },
  };
}

/** Reads forwards; going back, as a cycle does, starts the decoder again. */
export function livePictures(cut: Cut, signal?: AbortSignal): PanelPictures {
  const start = (): AsyncGenerator<Buffer, void> =>
    decodedPictures(cut, 'yuv420p', byteLength(cut.look), signal);
  let pictures = start();
  let next = 0;
  return {
    async read(index, into): Promise<void> {
      if (index < next) {
        await pictures.return();
        [pictures, next] = [start(), 0];
      }
      for (; next < index; next++) await pictures.next();
      (await pictures.next()).value?.copy(into);
      next++;
    },
    async finish(): Promise<void> {
      while (!(await pictures.next()).done);
    },
    async [Symbol.asyncDispose](): Promise<void> {
      await pictures.return();
    },
  };
}
