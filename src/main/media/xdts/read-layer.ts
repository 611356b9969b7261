// A track lists only changes. This spells it out frame by frame.
import type { Entry, Track } from '../../../common/formats/xdts.ts';
import { Refusal } from '../../../common/refusal.ts';
import { EMPTY, KEY, type Layer } from './sheet.ts';

const TICKS = ['SYMBOL_TICK_1', 'SYMBOL_TICK_2'];
const CARRIES_ON = [...TICKS, 'SYMBOL_HYPHEN'];

export function readLayer(path: string, name: string, track: Track, frames: number): Layer {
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

export function hasContent({ frames }: Track): boolean {
  return frames.some((entry) => ![EMPTY, ...CARRIES_ON].includes(written(entry)));
}

/** The frames that are marked for an in-between, and have no cel of their own yet. */
export function ticksOf(track: Track, frames: number): number[] {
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
