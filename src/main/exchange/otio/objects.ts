// OpenTimelineIO's objects, in the versions that its releases read from 0.15 on.
import { framesPerSecond, type Rate } from '../../../common/rate.ts';
import type { Span } from '../../media/clip.ts';

export interface OtioObject {
  OTIO_SCHEMA: string;
  [field: string]: unknown;
}

const ITEM = { source_range: null, effects: [], markers: [], enabled: true };

/** What OpenTimelineIO has no field for goes under Sweatbox's own key. */
export function named(schema: string, name: string, ours: object | null, fields: object): OtioObject {
  return { OTIO_SCHEMA: schema, name, metadata: ours ? { sweatbox: ours } : {}, ...fields };
}

export function item(schema: string, name: string, ours: object | null, fields: object): OtioObject {
  return named(schema, name, ours, { ...ITEM, ...fields });
}

export function timeRange({ start, end }: Span, fps: Rate): OtioObject {
  return {
    OTIO_SCHEMA: 'TimeRange.1',
    start_time: rationalTime(start, fps),
    duration: rationalTime(end - start, fps),
  };
}

export function timeline(name: string, fps: Rate, clips: OtioObject[]): OtioObject {
  const track = item('Track.1', 'Takes', null, { kind: 'Video', children: clips });
  const tracks = item('Stack.1', 'tracks', null, { children: [track] });
  return named('Timeline.1', name, { fps }, { global_start_time: rationalTime(0, fps), tracks });
}

function rationalTime(value: number, fps: Rate): OtioObject {
  return { OTIO_SCHEMA: 'RationalTime.1', rate: framesPerSecond(fps), value };
}
