// Takes, one after another, as an OpenTimelineIO timeline with their critics' marks.

import { basename, join, parse } from 'node:path';
import type { LotView } from '../../common/lot.ts';
import { isSameFolderName, suggestFolderName } from '../../common/names.ts';
import { formatRate, framesPerSecond, type Rate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { type PlacedMarkView, takesUnderReview } from '../../common/review/index.ts';
import { listed } from '../../common/words.ts';
import type { Exported, Work } from '../../common/work.ts';
import { eachReported } from '../../common/work.ts';
import { findLots, inspectLot, viewLot } from '../catalog/index.ts';
import { type Lot, lotAt, type OpenTake, openWithKeys } from '../lots/index.ts';
import { marksOnTake } from '../marks/index.ts';
import { buildStrip, MAX_HEIGHT, MIN_HEIGHT, saveStrip } from '../media/index.ts';
import { exportFile } from '../system/index.ts';
import { destination } from './destination.ts';
import {
  external,
  inPlace,
  item,
  named,
  type OtioObject,
  type Playable,
  timeline,
  timeRange,
} from './otio.ts';

interface TimelineClip {
  lot: string;
  take: string;
  selected: boolean;
  fps: Rate;
  frames: number;
  markers: number;
  /** It plays from a movie beside the reel, and not from the lot. */
  rendered: boolean;
}

interface ExportedTimeline extends Exported {
  clips: TimelineClip[];
  left_out: string[];
}

const UNDER_REVIEW = 'critics are judging its newest blind';

interface TimelineChoice extends Pick<Lot, 'within'> {
  /** Takes by name, in place of each lot's selected one. */
  takes?: string[];
  /** A lot with no selected take gives its newest, as it does when it is exported alone. */
  newest?: boolean;
}

interface Chosen {
  lot: Lot;
  take: string;
  isSelected: boolean;
}

interface Choices {
  chosen: Chosen[];
  /** The paths of the lots that gave no take. */
  leftOut: string[];
  warnings: string[];
}

/** `from` is a lot, or a folder of lots. */
export async function exportTimeline(
  from: string,
  choice: TimelineChoice,
  output: string,
  work: Work = {},
): Promise<ExportedTimeline> {
  const { chosen, leftOut, warnings } = await chooseTakes(from, choice, work);
  const lots = chosen.map(({ lot }) => lot);
  const path = destination(output, '.otio', lots);
  const { dir, name } = parse(path);
  const objects: OtioObject[] = [];
  const clips: TimelineClip[] = [];
  for (const each of eachReported(chosen, 'Putting the takes on the reel', work)) {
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
): Promise<{ object: OtioObject; facts: TimelineClip }> {
  const take = await openWithKeys(lot, name, work);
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

/** Which takes go on a reel. */
async function chooseTakes(path: string, choice: TimelineChoice, work: Work): Promise<Choices> {
  const only = await lotAt(path);
  const paths = only ? [only.path] : await findLots(path);
  const choices: Choices = { chosen: [], leftOut: [], warnings: [] };
  for (const each of eachReported(paths, 'Reading the lots', work)) {
    const inspection = await inspectLot(each, { within: choice.within });
    const view = await viewLot(inspection);
    const { takes, remark } = chooseIn(view, { ...choice, newest: choice.newest || only !== null });
    for (const take of takes)
      choices.chosen.push({ lot: inspection.lot, take, isSelected: take === view.current });
    if (takes.length === 0) choices.leftOut.push(inspection.lot.path);
    if (remark) choices.warnings.push(`"${view.title}" ${remark}.`);
    choices.warnings.push(...view.problems.map((problem) => `"${view.title}": ${problem}`));
  }
  refuseLacking(path, choice, choices);
  return choices;
}

function chooseIn(
  view: LotView,
  { takes: wanted, newest }: TimelineChoice,
): { takes: string[]; remark?: string } {
  const names = view.takes.map(({ name }) => name);
  const last = names.at(-1);
  if (last === undefined) return { takes: [], remark: 'has no take, and is left out' };
  if (wanted) {
    const takes = wanted.flatMap((take) => names.filter((name) => isSameFolderName(name, take)));
    return takes.length > 0 ? { takes } : { takes, remark: 'has no take of that name, and is left out' };
  }
  if (view.current !== null) return { takes: [view.current] };
  if (newest && takesUnderReview(view.rounds).has(last))
    return { takes: [], remark: `has no selected take, and is left out while ${UNDER_REVIEW}` };
  return newest
    ? { takes: [last], remark: `has no selected take, so its newest, "${last}", stands in` }
    : { takes: [], remark: 'has no selected take, and is left out' };
}

function refuseLacking(
  path: string,
  { takes = [], newest }: TimelineChoice,
  { chosen, leftOut, warnings }: Choices,
): void {
  const unknown = takes.filter((name) => !chosen.some(({ take }) => isSameFolderName(name, take)));
  if (unknown.length > 0) {
    throw new Refusal(
      `${path} has no take named ${listed(unknown.map((name) => `"${name}"`))}. Check the name.`,
    );
  }
  if (chosen.length > 0) return;
  if (warnings.some((warning) => warning.includes(UNDER_REVIEW)))
    throw new Refusal(
      `${path} has no selected take, and ${UNDER_REVIEW}. Close the round, or name the takes.`,
    );
  throw new Refusal(
    newest || leftOut.length === 0
      ? `${path} holds no lot with a take. Add one first.`
      : `${path} has no selected take: none is accepted by its latest decision. Let the newest stand in, or name the takes.`,
  );
}

/** A marker is placed by its media's own time. A mark that crosses a cycle's join gives two. */
function markersOf(mark: PlacedMarkView, takeFps: Rate, { range, fps }: Playable): OtioObject[] {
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

/**
 * Writes the take into `folder` as a movie with its holds played out. Its name ends with part of the strip's
 * hash, so that lots of one name do not collide.
 */
async function rendered(take: OpenTake, label: string, folder: string, work: Work): Promise<Playable> {
  const height = Math.min(Math.max(take.clip.height, MIN_HEIGHT), MAX_HEIGHT);
  const strip = await buildStrip({ inputs: [{ ...take, role: 'take' }], height, soundFrom: 'take' }, work);
  const path = join(folder, `${suggestFolderName(label)}-${basename(strip.path).slice(0, 8)}.mp4`);
  await saveStrip(strip, path, {}, work);
  return external(path, strip.frames, strip.fps);
}
