// An editor's OpenTimelineIO file, as the one run of clips and gaps that it puts on the screen.
import timelineSchema from '../../../schemas/timeline.schema.json' with { type: 'json' };
import { commonest } from '../../common/film.ts';
import type { EditorItem, EditorMedia, EditorRange, EditorTime } from '../../common/formats/timeline.ts';
import { framesPerSecond, parseRate, type Rate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted, firstFew } from '../../common/words.ts';
import { checkFrames } from '../media/index.ts';
import { checker, parseJson, readSmallFile } from '../system/index.ts';

export interface EditorClip {
  /** The clip's name first, then whatever else may name its shot, such as its file. Empty for a gap. */
  names: string[];
  /** At the timeline's rate, as is `start`. */
  frames: number;
  /** From its media's first frame. */
  start: number;
  /** The timeline does not say where its media begins, so `start` is a frame number or a timecode. */
  isUnanchored: boolean;
}

export interface EditorTimeline {
  fps: Rate;
  clips: EditorClip[];
  warnings: string[];
}

/** A clip's time on the screen, in seconds. */
interface Stretch {
  clip: EditorItem;
  from: number;
  to: number;
  /** The time of its media at `from`. */
  start: number;
}

interface Laid {
  stretches: Stretch[];
  seconds: number;
}

const MAX_CLIPS = 5000;
const FASTEST_PICTURES = 1000;
const OTHER_FORMATS: [opening: RegExp, what: string][] = [
  [/^PK/, 'a zip, such as an .otioz bundle. Unzip it and choose its content.otio'],
  [
    /^(RIFF|ID3|GIF8|.PNG|.{4}ftyp)/s,
    'a sound, a movie or a picture. Choose the OpenTimelineIO file (.otio)',
  ],
  [/^\s*</, 'XML. Export the timeline as OpenTimelineIO (.otio)'],
  [/^\s*(TITLE|FCM):/, 'an EDL. Export the timeline as OpenTimelineIO (.otio)'],
  [/^\s*$/, 'empty. Export the timeline again'],
];

const checkItem = checker<EditorItem>(timelineSchema);

export async function readTimeline(path: string): Promise<EditorTimeline> {
  const bytes = await readSmallFile(path);
  const opening = new TextDecoder().decode(bytes.subarray(0, 4096));
  const other = OTHER_FORMATS.find(([sign]) => sign.test(opening));
  if (other) throw new Refusal(`${path} is ${other[1]}.`);
  const stack = stackOf(
    parseJson(bytes, path, (value) => value),
    path,
  );
  const items = itemsUnder(stack);
  if (items.filter(isClip).length > MAX_CLIPS)
    throw new Refusal(
      `${path} has more than the limit of ${counted(MAX_CLIPS, 'clip')}. Export one reel at a time.`,
    );
  const { stretches } = layOut(stack, path);
  const rate = commonest(
    stretches.map(({ clip }) => rangeOf(clip, path).duration.rate),
    (each) => each,
  );
  if (rate === undefined)
    throw new Refusal(`${path} has no clip on a picture track. Export a timeline that has.`);
  if (rate > FASTEST_PICTURES || rate < 1)
    throw new Refusal(`${path} runs at ${rate} frames a second, which no film does. Export it again.`);
  const fps = parseRate(rate.toFixed(3));
  return { fps, clips: inFrames(stretches, fps, path), warnings: whatIsIgnored(items) };
}

function stackOf(value: unknown, path: string): EditorItem {
  if (!(value instanceof Object && 'OTIO_SCHEMA' in value))
    throw new Refusal(
      `${path} is not an OpenTimelineIO file. Export the timeline from your editor as .otio.`,
    );
  const root = checkItem(value, path);
  const timelines = [root, ...(root.children ?? [])].flatMap(
    (item) => (kindOf(item) === 'Timeline' && item.tracks) || [],
  );
  if (timelines.length === 1) return timelines[0] as EditorItem;
  throw new Refusal(`${path} holds ${counted(timelines.length, 'timeline')}. Export one timeline by itself.`);
}

const kindOf = ({ OTIO_SCHEMA }: EditorItem): string => OTIO_SCHEMA.replace(/\.\d+$/, '');
const isClip = (item: EditorItem): boolean => kindOf(item) === 'Clip';
const isSound = ({ kind }: EditorItem): boolean => kind?.toLowerCase() === 'audio';

function itemsUnder(item: EditorItem): EditorItem[] {
  return [item, ...(isSound(item) ? [] : (item.children ?? []).flatMap(itemsUnder))];
}

/** "23.976" is short for a fraction, and an hour of the difference would be a frame. */
function secondsOf({ value, rate }: EditorTime): number {
  return value / (rate >= 1 && rate <= FASTEST_PICTURES ? framesPerSecond(parseRate(rate.toFixed(3))) : rate);
}

function mediaOf({ media_reference, media_references, active_media_reference_key }: EditorItem): EditorMedia {
  return media_reference ?? media_references?.[active_media_reference_key || 'DEFAULT_MEDIA'] ?? {};
}

function rangeOf(item: EditorItem, path: string): EditorRange {
  const range = item.source_range ?? mediaOf(item).available_range;
  if (range && range.duration.value >= 0) return range;
  throw new Refusal(
    `${path} gives no length for "${item.name || kindOf(item)}". Export it again, with its media linked.`,
  );
}

function layOut(item: EditorItem, path: string): Laid {
  const laid = contentsOf(item, path);
  return item.enabled === false ? { ...laid, stretches: [] } : laid;
}

function contentsOf(item: EditorItem, path: string): Laid {
  // A transition takes no time of its own.
  if (kindOf(item) === 'Transition' || isSound(item)) return { stretches: [], seconds: 0 };
  if (!item.children) {
    const range = rangeOf(item, path);
    const [start, seconds] = [secondsOf(range.start_time), secondsOf(range.duration)];
    return { stretches: isClip(item) ? [{ clip: item, from: 0, to: seconds, start }] : [], seconds };
  }
  const children = item.children.map((child) => layOut(child, path));
  const whole = kindOf(item) === 'Stack' ? stacked(children) : endToEnd(children);
  // A track that was read from an EDL keeps its record timecode here, as a negative start.
  if (!item.source_range || item.source_range.start_time.value < 0) return whole;
  const [start, seconds] = [secondsOf(item.source_range.start_time), secondsOf(item.source_range.duration)];
  return { stretches: shifted(between(whole.stretches, start, start + seconds), -start), seconds };
}

function endToEnd(children: Laid[]): Laid {
  let seconds = 0;
  const stretches = children.flatMap((child) => {
    seconds += child.seconds;
    return shifted(child.stretches, seconds - child.seconds);
  });
  return { stretches, seconds };
}

/** Each layer hides those before it, but for where it has nothing. */
function stacked(layers: Laid[]): Laid {
  const cover = (under: Stretch[], { stretches: over }: Laid): Stretch[] => [
    ...over.flatMap((each, index) => [...between(under, over[index - 1]?.to ?? 0, each.from), each]),
    ...between(under, over.at(-1)?.to ?? 0, Infinity),
  ];
  const seconds = layers.reduce((longest, layer) => Math.max(longest, layer.seconds), 0);
  return { stretches: layers.reduce(cover, []), seconds };
}

function between(stretches: Stretch[], first: number, last: number): Stretch[] {
  return stretches
    .filter(({ from, to }) => Math.min(to, last) > Math.max(from, first))
    .map(({ clip, from, to, start }) => ({
      clip,
      from: Math.max(from, first),
      to: Math.min(to, last),
      start: start + Math.max(0, first - from),
    }));
}

function shifted(stretches: Stretch[], by: number): Stretch[] {
  return stretches.map((each) => ({ ...each, from: each.from + by, to: each.to + by }));
}

/** Rounds each cut, and not each length, so that the film never drifts from the editor's sound. */
function inFrames(stretches: Stretch[], fps: Rate, path: string): EditorClip[] {
  const rate = framesPerSecond(fps);
  const clips: EditorClip[] = [];
  let reached = 0;
  for (const { clip, from, to, start } of stretches) {
    const [first, end] = [Math.round(from * rate), Math.round(to * rate)];
    if (end === first) continue;
    checkFrames(`In ${path}, "${clip.name}" or the gap before it`, Math.max(end - first, first - reached));
    if (first > reached) clips.push({ names: [], frames: first - reached, start: 0, isUnanchored: false });
    const available = mediaOf(clip).available_range;
    const skipped = Math.max(0, start - (available ? secondsOf(available.start_time) : 0));
    clips.push({
      names: namesOf(clip),
      frames: end - first,
      start: Number((skipped * rate).toFixed(8)),
      isUnanchored: !available,
    });
    reached = end;
  }
  return clips;
}

function namesOf(clip: EditorItem): string[] {
  const { name, target_url, name_prefix } = mediaOf(clip);
  const file = target_url?.split(/[\\/]/).at(-1);
  const unescaped =
    file && new URLSearchParams(`file=${file.replace(/[+&]/g, encodeURIComponent)}`).get('file');
  const names = [clip.name, unescaped, name_prefix, name].flatMap((each) => each?.trim() || []);
  return names.length > 0 ? names : ['Untitled clip'];
}

function whatIsIgnored(items: EditorItem[]): string[] {
  const transitions = items.filter((item) => kindOf(item) === 'Transition').length;
  const markers = items.reduce((sum, item) => sum + (item.markers?.length ?? 0), 0);
  const retimed = items.filter(({ effects }) => effects?.some(({ time_scalar = 1 }) => time_scalar !== 1));
  return [
    transitions > 0 && `A straight cut stands for ${counted(transitions, 'transition')}.`,
    retimed.length > 0 &&
      `Changes of speed are left out, so ${firstFew(retimed.map(({ name }) => `"${name}"`))} will play at normal speed.`,
    markers > 0 &&
      `It has ${counted(markers, 'marker')}, which will be left out. Make a note of any that the animators should see.`,
    items.some((item) => isSound(item) && item.children?.some(isClip)) &&
      "Its sound tracks are left out. To hear the editor's mix, export it as one file and make that the film's sound.",
  ].filter((warning) => warning !== false);
}
