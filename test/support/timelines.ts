// OpenTimelineIO files as editors write them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ffmpeg } from './numbered.ts';
import { scratch } from './scratch.ts';

export const otioRange = (start, frames, rate = 24) => ({
  OTIO_SCHEMA: 'TimeRange.1',
  start_time: { OTIO_SCHEMA: 'RationalTime.1', value: start, rate },
  duration: { OTIO_SCHEMA: 'RationalTime.1', value: frames, rate },
});

/** `begins` is where its media does, or null for a timeline that does not say. */
export const otioClip = (name, start, frames, { rate = 24, begins = 0, url = '', ...more } = {}) => ({
  OTIO_SCHEMA: 'Clip.2',
  name,
  source_range: otioRange(start, frames, rate),
  media_references: {
    DEFAULT_MEDIA: {
      OTIO_SCHEMA: 'ExternalReference.1',
      target_url: url,
      available_range: begins === null ? null : otioRange(begins, 1000, rate),
    },
  },
  active_media_reference_key: 'DEFAULT_MEDIA',
  ...more,
});

export const otioGap = (frames) => ({ OTIO_SCHEMA: 'Gap.1', source_range: otioRange(0, frames) });
export const otioTrack = (children, more = {}) => ({
  OTIO_SCHEMA: 'Track.1',
  kind: 'Video',
  children,
  ...more,
});

export function writeTimeline(path, ...tracks) {
  const timeline = {
    OTIO_SCHEMA: 'Timeline.1',
    name: 'Edit',
    tracks: { OTIO_SCHEMA: 'Stack.1', children: tracks },
  };
  writeFileSync(path, JSON.stringify(timeline, null, 2));
  return path;
}

/** Four seconds of WAV in which every sample of frame n, at 24 fps, has the value `first` + n. */
export async function countingSound(first) {
  const path = join(scratch(), 'counting.wav');
  const samples = Int16Array.from({ length: 2 * 4 * 48_000 }, (_, at) => first + Math.floor(at / 4000));
  await ffmpeg(['-f', 's16le', '-ar', '48000', '-ac', '2', '-i', '-', path], Buffer.from(samples.buffer));
  return path;
}
