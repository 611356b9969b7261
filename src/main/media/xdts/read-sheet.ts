import schema from '../../../../schemas/xdts.schema.json' with { type: 'json' };
import type { Entry, TimeTable, Track, Xdts } from '../../../common/formats/xdts.ts';
import { parseRate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted, firstFew, listed } from '../../../common/words.ts';
import { decodeText, forgivingChecker, parseJson, readSmallFile } from '../../system/index.ts';
import { checkFrames } from '../clip.ts';
import { CEL_FIELD, celsOf, EMPTY, KEY, type Sheet, type SheetLayer, SIGNATURE } from './sheet.ts';

/** Each has a decoder of its own while the sheet plays. */
const MAX_LAYERS = 64;
const KNOWN_VERSIONS = [5, 10, 11];
const FIELD_NAMES: Record<number, string> = { 3: 'dialogue', 5: 'camera work' };
const RATE_IN_NAME = /\(([1-9]\d{0,5}(?:[./]\d{1,6})?) fps\)$/;

const checkXdts = forgivingChecker<Xdts>(schema);

const TICKS = ['SYMBOL_TICK_1', 'SYMBOL_TICK_2'];
const CARRIES_ON = [...TICKS, 'SYMBOL_HYPHEN'];

/** Only the layers that show a cel are kept. */
export async function readSheet(path: string): Promise<Sheet & { warnings: string[] }> {
  const xdts = await readXdts(path);
  const table = xdts.timeTables[0] as TimeTable;
  const { name = '', duration: frames } = table;
  checkFrames(path, frames);
  const tracks = celTracks(table);
  const drawn = tracks.filter(hasContent);
  if (drawn.length > MAX_LAYERS) {
    throw new Refusal(`${path} has more than the limit of ${MAX_LAYERS} layers with cels. Merge some.`);
  }
  const layers = drawn
    .map((track) => readLayer(path, layerName(path, table, track), track, frames))
    .filter((layer) => celsOf(layer).length > 0);
  if (layers.length === 0) {
    throw new Refusal(
      `${path} shows no cel in its ${counted(frames, 'frame')}. Export it again with its layers visible.`,
    );
  }
  const rate = RATE_IN_NAME.exec(name)?.[1];
  const warnings = [...passedOver(xdts), ...tickWarning(tracks.flatMap((track) => ticksOf(track, frames)))];
  return {
    name: name.replace(RATE_IN_NAME, '').trimEnd(),
    frames,
    fps: rate ? parseRate(rate) : null,
    layers,
    warnings,
  };
}

async function readXdts(path: string): Promise<Xdts> {
  const text = decodeText(await readSmallFile(path), path).trimStart();
  if (text.startsWith(SIGNATURE))
    return parseJson(Buffer.from(text.slice(SIGNATURE.length)), path, checkXdts);
  throw new Refusal(`${path} is not an XDTS sheet: its first line is not "${SIGNATURE}". Export it again.`);
}

function celTracks({ fields = [] }: TimeTable): Track[] {
  return fields
    .flatMap(({ fieldId, tracks }) => (fieldId === CEL_FIELD ? tracks : []))
    .sort((a, b) => a.trackNo - b.trackNo);
}

function layerName(path: string, { timeTableHeaders }: TimeTable, { trackNo }: Track): string {
  const name = timeTableHeaders?.find(({ fieldId }) => fieldId === CEL_FIELD)?.names[trackNo]?.trim();
  if (name) return name;
  throw new Refusal(
    `${path} gives layer ${trackNo + 1} no name to find its cels by. Name it, and export again.`,
  );
}

function passedOver({ version, timeTables }: Xdts): string[] {
  const [{ fields = [], name = '' }, ...others] = timeTables as [TimeTable, ...TimeTable[]];
  const unused = fields
    .filter(({ fieldId, tracks }) => fieldId !== CEL_FIELD && tracks.some(hasContent))
    .map(({ fieldId }) => FIELD_NAMES[fieldId] ?? `field ${fieldId}`);
  return [
    version !== undefined &&
      !KNOWN_VERSIONS.includes(version) &&
      `The sheet is of version ${version}, which Sweatbox does not know. Check its timing.`,
    others.length > 0 &&
      `The sheet has ${others.length + 1} timelines. Only the first, "${name}", is played.`,
    unused.length > 0 &&
      `The sheet's ${listed(new Set(unused))} ${unused.length > 1 ? 'are' : 'is'} not used.`,
  ].filter((warning) => warning !== false);
}

function tickWarning(ticks: number[]): string[] {
  if (ticks.length === 0) return [];
  const numbers = [...new Set(ticks)].sort((a, b) => a - b).map((frame) => String(frame + 1));
  const marked = counted(numbers.length, 'frame is', 'frames are');
  return [
    `${marked} marked for an in-between that has no cel (${firstFew(numbers)}). The cel before is held.`,
  ];
}

/** A track lists only changes. This spells it out frame by frame. */
function readLayer(path: string, name: string, track: Track, frames: number): SheetLayer {
  const entries = track.frames.filter(({ frame }) => frame < frames).sort((a, b) => a.frame - b.frame);
  const changes = entries.filter((entry) => !CARRIES_ON.includes(written(entry)));
  const cels = new Array<string | null>(frames).fill(null);
  for (const [index, entry] of changes.entries()) {
    const next = changes[index + 1];
    if (next?.frame === entry.frame && written(next) !== written(entry)) {
      throw new Refusal(
        `${path} puts both "${written(entry)}" and "${written(next)}" on frame ${entry.frame + 1} of layer "${name}". Remove one.`,
      );
    }
    // Clip Studio lists a cel that began before the first frame at its negative frame.
    const [start, end] = [Math.max(0, entry.frame), Math.max(0, next?.frame ?? frames)];
    cels.fill(written(entry) === EMPTY ? null : written(entry), start, end);
  }
  const opening = changes.findLast(({ frame }) => frame <= 0);
  const keys = entries
    .filter((entry) => (entry.frame >= 0 || entry === opening) && dataOf(entry)?.options?.includes(KEY))
    .map(({ frame }) => Math.max(0, frame));
  return { name, cels, keys };
}

function hasContent({ frames }: Track): boolean {
  return frames.some((entry) => ![EMPTY, ...CARRIES_ON].includes(written(entry)));
}

/** The frames that are marked for an in-between, and have no cel of their own yet. */
function ticksOf(track: Track, frames: number): number[] {
  return track.frames
    .filter((entry) => TICKS.includes(written(entry)) && entry.frame >= 0 && entry.frame < frames)
    .map(({ frame }) => frame);
}

function dataOf({ data }: Entry): Entry['data'][number] | undefined {
  return data.find(({ id = 0 }) => id === 0) ?? data[0];
}

function written(entry: Entry): string {
  return String(dataOf(entry)?.values[0] ?? '').trim() || EMPTY;
}
