// S3: the sheet covers every frame.
import type { Bar } from '../../../common/formats/measurements.ts';
import { counted, firstFew } from '../../../common/words.ts';
import { takeFrameOf } from '../../vision/index.ts';
import { type Finding, judged, notRun } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

interface Row {
  /** NaN where the row names none. */
  frame: number;
  isKey: boolean;
}

/** The sheet is held against the shot's own frames and keys, however the take has since been retimed. */
export default function sheet({ shot }: Specimen<'shot'>, bar: Bar): Finding {
  const { xsheet, cast } = shot;
  if (xsheet === undefined || xsheet === null)
    return notRun(
      'The shot has no exposure sheet. Export it with an "xsheet" that has a row for each frame.',
    );
  const rows = Array.isArray(xsheet) ? xsheet.filter(isFilled).map(readRow) : [];
  const byFrame = Map.groupBy(rows, ({ frame }) => frame);
  const frames = [...cast.frames.keys()];
  const keys = new Set(cast.keys);
  const on = (frame: number): Row[] => byFrame.get(frame) ?? [];
  const isMarked = (frame: number): boolean => on(frame).some(({ isKey }) => isKey);
  const found = {
    missing: frames.filter((frame) => on(frame).length === 0),
    repeated: frames.filter((frame) => on(frame).length > 1),
    unmarked_keys: frames.filter((frame) => keys.has(frame) && on(frame).length > 0 && !isMarked(frame)),
    false_keys: frames.filter((frame) => !keys.has(frame) && isMarked(frame)),
  };
  const stray = rows.filter(({ frame }) => cast.frames[frame] === undefined).length;
  const faulty = Object.values(found).flat();
  const [complaint] = [
    complain('has no row for', found.missing),
    complain('has more than one row for', found.repeated),
    complain('lacks the K of a key on', found.unmarked_keys),
    complain('has a K, but the cast no key, on', found.false_keys),
    stray > 0 ? `has ${counted(stray, 'row')} for no frame of the shot` : [],
  ].flat();
  return {
    ...judged(faulty.length + stray, bar),
    summary: `The exposure sheet ${complaint ?? `covers ${counted(frames.length, 'frame')} and marks ${counted(keys.size, 'key')}`}.`,
    ...(faulty.length > 0 && { worst_frame: takeFrameOf(shot, faulty[0] as number) }),
    details: { rows: rows.length, stray_rows: stray, ...found },
  };
}

function isFilled(row: unknown): row is Record<string, unknown> {
  return row instanceof Object && Object.keys(row).length > 0;
}

function readRow({ f, kind }: Record<string, unknown>): Row {
  return { frame: /^\s*\d+\s*$/.test(String(f)) ? Number(f) : NaN, isKey: /^\s*k\s*$/i.test(String(kind)) };
}

function complain(fault: string, frames: number[]): string[] {
  if (frames.length === 0) return [];
  return [`${fault} ${frames.length === 1 ? 'frame' : 'frames'} ${firstFew(frames.map(String))}`];
}
