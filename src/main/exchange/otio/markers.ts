import { framesPerSecond, type Rate } from '../../../common/rate.ts';
import type { PlacedMarkView } from '../../../common/review/critic-marks.ts';
import type { Playable } from './in-place.ts';
import { named, type OtioObject, timeRange } from './objects.ts';

/** A marker is placed by its media's own time. A mark that crosses a cycle's join gives two. */
export function markersOf(mark: PlacedMarkView, takeFps: Rate, { range, fps }: Playable): OtioObject[] {
  const { id, round, verdict, critic, action, note, summary, place } = mark;
  const { at, to, sketch, spans } = place;
  // A take that is faster than a strip can be is rendered with fewer frames.
  const ratio = framesPerSecond(fps) / framesPerSecond(takeFps);
  const inMedia = (frame: number): number => Math.min(range.start + Math.round(frame * ratio), range.end - 1);
  const who = critic.kind === 'model' ? `${critic.name} (a model)` : critic.name;
  // An editor may show only a marker's name.
  const name = `${who}: ${note.replace(/\s+/g, ' ').trim() || summary}`;
  return spans.map(({ first, last }) =>
    named(
      'Marker.2',
      name,
      { id, round, verdict, critic, action, summary, frame: first, last_frame: last, at, to, sketch },
      {
        color: action === 'sketch' ? 'BLUE' : 'RED',
        marked_range: timeRange({ start: inMedia(first), end: inMedia(last) + 1 }, fps),
        comment: note,
      },
    ),
  );
}
