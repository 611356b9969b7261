// What was handed in: loose media gathered into shots.

import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { squashed } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { HandIn, UnderstoodShot } from '../../../common/review/index.ts';
import { counted, listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { nameZips, throughZips } from '../../media/index.ts';
import { MAX_SHOTS } from '../record.ts';
import { LAST, type Label, labelOf } from './label.ts';
import { readShotTable } from './table.ts';
import { findHandedMedia, type HandedMedia } from './walk.ts';

/** A folder that holds this is read by it, and not by its files' names. */
const TABLE_FILE = 'shots.csv';

type Labelled = HandedMedia & Label;

const UNTITLED = 'shot';
const ENDS_IN_NUMBER = /^(.*?)[\s.-]*(\d{1,6})$/;
/** After these a number counts shots, and not versions of one. */
const COUNTED_THING = /(^|[\s.-])(shot|sh|scene|sc|cut|exercise|ex|assignment|task|week|day|part)$/i;

/** What a folder's names, or a spreadsheet's rows, say was handed in. No media is opened. */
export async function readHandIn(given: string, work: Work = {}): Promise<HandIn> {
  const path = resolve(given);
  const table = (await stat(await throughZips(path, work))).isDirectory() ? join(path, TABLE_FILE) : path;
  const handIn = existsSync(await throughZips(table, work))
    ? await readStated(table)
    : await readFolder(path, work);
  if (handIn.shots.length === 0) {
    throw new Refusal(
      `${path} holds no shot. Give a folder or a zip of movies, GIFs or folders of frames, or a CSV that lists them.`,
    );
  }
  if (handIn.shots.length <= MAX_SHOTS) return handIn;
  throw new Refusal(
    `${path} holds ${counted(handIn.shots.length, 'shot')}, and a screening has ${MAX_SHOTS} at most. Split it.`,
  );
}

async function readStated(table: string): Promise<HandIn> {
  const shots = await readShotTable(await throughZips(table)).catch(nameZips);
  const media = new Set(
    shots.flatMap(({ take, old, source }) => [take, old, source].flatMap((path) => path || [])),
  );
  return { folder: dirname(table), is_stated: true, shots, left_out: [], media: [...media] };
}

async function readFolder(folder: string, work: Work): Promise<HandIn> {
  const found = await findHandedMedia(folder, work);
  const { shots, left_out } = gatherShots(found.media);
  const media = found.media.map(({ path }) => path);
  return { folder, is_stated: false, shots, left_out: [...left_out, ...found.left_out], media };
}

/** From loose media to shots, each with its newest take, the one before and its source. Pure. */
function gatherShots(media: HandedMedia[]): Pick<HandIn, 'shots' | 'left_out'> {
  const labelled = unwrapped(media).map((each) => ({ ...each, ...labelOf(each) }));
  const sources = labelled.filter(({ isSource }) => isSource);
  const takes = labelled.filter(({ isSource }) => !isSource);
  const groups = Map.groupBy(takes, ({ author, shot }) => `${squashed(author)}/${squashed(stemOf(shot))}`);
  const shots = [...groups.values()].flatMap((alike) => shotsOf(alike, sources));
  const used = new Set(shots.flatMap(({ take, old, source }) => [take, old, source]));
  const left_out = labelled
    .filter(({ path }) => !used.has(path))
    .map(({ path, isSource }) => ({
      path,
      why: isSource
        ? 'It looks like a source, but no shot takes it.'
        : 'It looks like another version of a shot.',
    }));
  return { shots, left_out };
}

/** An unpacked download has everything in one folder, which is no author's. */
function unwrapped(media: HandedMedia[]): HandedMedia[] {
  const outer = media[0]?.names[0];
  if (!outer || media.some(({ names }) => names.length < 2 || names[0] !== outer)) return media;
  const inner = unwrapped(media.map((each) => ({ ...each, names: each.names.slice(1) })));
  return new Set(inner.map((each) => labelOf(each).author).filter(Boolean)).size > 1 ? inner : media;
}

/** "walk" for "walk2". */
function stemOf(shot: string): string {
  const [, stem = shot] = ENDS_IN_NUMBER.exec(shot) ?? [];
  return COUNTED_THING.test(stem) ? shot : stem;
}

/** "walk1" and "walk2" may be two takes or two shots. They are shots for certain only if versions are marked too. */
function shotsOf(alike: Labelled[], sources: Labelled[]): UnderstoodShot[] {
  const byName = Map.groupBy(alike, ({ shot }) => squashed(shot));
  const apart = [...byName.values()].map((versions) => shotOf(versions, sources));
  const hasVersion = ({ shot, version }: Labelled): boolean => version.length > 0 && stemOf(shot) !== shot;
  if (apart.length === 1 || alike.some(hasVersion)) return apart;
  const numbered = alike.map((each) => ({
    ...each,
    shot: stemOf(each.shot),
    version: each.version.length > 0 ? each.version : [Number(ENDS_IN_NUMBER.exec(each.shot)?.[2] ?? 0)],
  }));
  const joined = shotOf(numbered, sources);
  const source = apart.find(({ take }) => take === joined.take)?.source ?? joined.source;
  const question = `Are ${listed(alike.map(({ path }) => path))} takes of one shot, with the highest number the newest, or separate shots?`;
  return [{ ...joined, ...(source && { source }), question, apart }];
}

function shotOf(versions: Labelled[], sources: Labelled[]): UnderstoodShot {
  const sorted = versions.toSorted((a, b) => compareVersions(b.version, a.version));
  const [take, old] = sorted as [Labelled, ...Labelled[]];
  const source = sourceFor(take, sources);
  const [doubt] = sorted.slice(0, 2).flatMap((later, at) => {
    const earlier = sorted.slice(at + 1).find(({ version }) => !isSurelyLater(later.version, version));
    return earlier ? `Which is later, ${later.path} or ${earlier.path}? Their names do not say.` : [];
  });
  return {
    author: take.author,
    shot: take.shot || UNTITLED,
    take: take.path,
    ...(old && { old: old.path }),
    ...(source && { source: source.path }),
    notes: [],
    ...(doubt && { question: doubt }),
  };
}

/** The first suffix that differs decides, so "v2_final" comes before "v3", and "final" before "final_v2". */
function compareVersions(a: number[], b: number[]): number {
  const differences = (a.length > b.length ? a : b).map((_, at) => (a[at] ?? 0) - (b[at] ?? 0));
  return differences.find(Boolean) ?? 0;
}

/** Not where words and numbers disagree, as in "final_v2" and "v3". */
function isSurelyLater(a: number[], b: number[]): boolean {
  const [ours, theirs] = [a, b].map((suffixes) => suffixes.find((suffix) => suffix >= 0 && suffix < LAST));
  const isOutnumbered = ours !== undefined && theirs !== undefined && ours < theirs;
  return compareVersions(a, b) > 0 && !isOutnumbered;
}

/** The shot's own source, else its author's, else the class's for that shot, else the class's for all. */
function sourceFor(take: Label, sources: Labelled[]): Labelled | undefined {
  const named = (author: string, shot: string): Labelled | undefined =>
    sources.find(
      (source) => squashed(source.author) === squashed(author) && squashed(source.shot) === squashed(shot),
    );
  const wholeName = (name: string): Labelled | undefined =>
    sources.find((source) => squashed(source.author + source.shot) === squashed(name));
  return named(take.author, take.shot) ?? wholeName(take.author) ?? wholeName(take.shot) ?? named('', '');
}
