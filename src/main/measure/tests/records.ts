// The tests of what a shot and its lot have on record.
import type { Bar } from '../../../common/formats/measurements.ts';
import { counted, firstFew, listed } from '../../../common/words.ts';
import { objectName, takeFrameOf } from '../../vision/index.ts';
import { type Finding, judged, notApplicable, notRun } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

/** S2: drawings name their source. */
export function objectSources({ shot: { objects = [] } }: Specimen<'shot'>, bar: Bar): Finding {
  if (objects.length === 0) return notApplicable('The shot has no objects besides its cast.');
  const unsourced = objects.flatMap((object, index) =>
    says(object.source) ? [] : objectName(object, index),
  );
  return {
    ...judged(unsourced.length, bar),
    summary:
      unsourced.length > 0
        ? `No source is named for ${firstFew(unsourced)}.`
        : 'Every object names its source.',
    details: { objects: objects.length, unsourced },
  };
}

/** Words, an id, or a record that holds either. */
function says(source: unknown): boolean {
  if (typeof source === 'string') return source.trim() !== '';
  if (typeof source === 'object') return Object.values(source ?? {}).some(says);
  return typeof source === 'number';
}

interface Row {
  /** NaN where the row names none. */
  frame: number;
  isKey: boolean;
}

/** S3: the sheet covers every frame. The sheet is held against the shot's own frames and keys, however the take has since been retimed. */
export function sheetIsWhole({ shot }: Specimen<'shot'>, bar: Bar): Finding {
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

/** S4: the page fits a phone. */
export function criticPage({ page: { browser, loads } }: Specimen<'page'>, bar: Bar): Finding {
  const faults = loads.flatMap(({ width, overflow, errors }) => [
    ...(overflow > 0 ? [`At ${width} px wide, the page scrolls sideways by ${overflow} px.`] : []),
    ...errors.map((error) => `At ${width} px wide: ${error}`),
  ]);
  const widths = listed(loads.map(({ width }) => String(width)));
  return {
    ...judged(faults.length, bar),
    summary: faults[0] ?? `The critic's page loads cleanly at ${widths} px wide.`,
    details: { browser, faults },
  };
}

/** S6: the source record is whole. */
export function sourceIsWhole({ source: { facts, isUnfilled } }: Specimen<'source'>, bar: Bar): Finding {
  if (isUnfilled)
    return notRun(
      "Say where the footage came from, and under what rights, on the lot's About tab.",
      'source_record',
    );
  const fields = {
    'clip id': facts.clip_id,
    'source id': facts.source_id,
    interval: facts.interval ?? facts.film_interval,
    link: facts.url,
    rights: facts.rights,
  };
  const missing = Object.entries(fields).flatMap(([name, given]) => (given ? [] : name));
  return {
    ...judged(missing.length, bar),
    summary:
      missing.length > 0
        ? `${facts.file} lacks the footage's ${listed(missing)}.`
        : `${facts.file} gives the footage's ${listed(Object.keys(fields))}.`,
    details: { missing },
  };
}

/** S7: the ledger verifies. */
export function ledgerVerifies(
  { ledger: { entries, cited, faults } }: Specimen<'ledger'>,
  bar: Bar,
): Finding {
  if (entries + faults.length === 0)
    return notApplicable('The ledger has no entry yet. Closing a round makes one.');
  const sound = `The chain of ${counted(entries, 'entry', 'entries')} holds, and ${cited > 0 ? `each of the ${counted(cited, 'file')} that it cites is unchanged` : 'it cites no file by hash'}.`;
  return { ...judged(faults.length, bar), summary: faults[0] ?? sound, details: { entries, cited, faults } };
}
