// Takes, one after another, as an OpenTimelineIO timeline with their critics' marks.
import { basename, join, parse } from 'node:path';
import type { Exported } from '../../../common/api.ts';
import { formatRate, type Rate } from '../../../common/rate.ts';
import { listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { openMarked } from '../../lots/takes/marks.ts';
import { marksOnTake } from '../../review/marks/index.ts';
import { exportFile } from '../../system/exports.ts';
import { destination } from '../destination.ts';
import { type Chosen, chooseTakes, type ReelChoice } from './choose-takes.ts';
import { inPlace } from './in-place.ts';
import { markersOf } from './markers.ts';
import { item, type OtioObject, timeline, timeRange } from './objects.ts';
import { rendered } from './render.ts';

export interface ReelClip {
  lot: string;
  take: string;
  selected: boolean;
  fps: Rate;
  frames: number;
  markers: number;
  /** It plays from a movie beside the reel, and not from the lot. */
  rendered: boolean;
}

export interface ExportedReel extends Exported {
  clips: ReelClip[];
  left_out: string[];
}

/** `from` is a lot, or a folder of lots. */
export async function exportReel(
  from: string,
  choice: ReelChoice,
  output: string,
  work: Work = {},
): Promise<ExportedReel> {
  const { chosen, leftOut, warnings } = await chooseTakes(from, choice, work);
  const lots = chosen.map(({ lot }) => lot);
  const path = destination(output, '.otio', lots);
  const { dir, name } = parse(path);
  const objects: OtioObject[] = [];
  const clips: ReelClip[] = [];
  for (const [done, each] of chosen.entries()) {
    work.report?.({ label: 'Putting the takes on the reel', done, total: chosen.length });
    const { object, facts } = await clipOf(each, join(dir, `${name}-media`), work);
    objects.push(object);
    clips.push(facts);
  }
  const rates = [...new Set(clips.map(({ fps }) => fps))];
  if (rates.length > 1) {
    warnings.push(
      `The takes run at ${listed(rates.map(formatRate))} fps. Each keeps its rate, and the reel has the first.`,
    );
  }
  await exportFile(path, `${JSON.stringify(timeline(name, rates[0] as Rate, objects), wellFormed, 2)}\n`);
  return { path, clips, left_out: leftOut, warnings };
}

async function clipOf(
  { lot, take: name, isSelected: selected }: Chosen,
  mediaFolder: string,
  work: Work,
): Promise<{ object: OtioObject; facts: ReelClip }> {
  const take = await openMarked(lot, name, work);
  const { fps, frames, keys } = take.clip;
  const own = await inPlace(take.clip, work.signal);
  const media = own ?? (await rendered(take, `${basename(lot.path)}-${name}`, mediaFolder, work));
  const markers = (await marksOnTake(lot, name)).flatMap((mark) => markersOf(mark, fps, media));
  const about = { take: name, selected, fps, frames };
  const object = item(
    'Clip.2',
    `${lot.item.title}: ${name}${selected ? '' : ' (not selected)'}`,
    { lot: lot.item.id ?? basename(lot.path), ...about, keys, cycle: take.cycle },
    {
      source_range: timeRange(media.range, media.fps),
      markers,
      media_references: { DEFAULT_MEDIA: media.reference },
      active_media_reference_key: 'DEFAULT_MEDIA',
    },
  );
  return { object, facts: { lot: lot.path, ...about, markers: markers.length, rendered: !own } };
}

/** OpenTimelineIO's parser refuses a whole file for half an emoji in one note. */
function wellFormed(_field: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed() : value;
}
