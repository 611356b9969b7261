// OpenTimelineIO files as editors write them.
import { writeFileSync } from 'node:fs';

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
