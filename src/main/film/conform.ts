// Taking a film's order and trims from an editor's timeline: which lot each clip is, and which part of it.
import { basename, join } from 'node:path';
import type { Conformed, ConformedClip } from '../../common/film.ts';
import type { LotSummary } from '../../common/lot.ts';
import { isSameFolderName, parseFolderName, slug, suggestFolderName } from '../../common/names.ts';
import { framesPerSecond, type Rate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted, firstFew } from '../../common/words.ts';
import { eachReported, type Work } from '../../common/work.ts';
import { listLots } from '../catalog/index.ts';
import { createLot, lotAt } from '../lots/index.ts';
import { replaceFilm } from './edit.ts';
import { type EditorClip, readTimeline } from './read-timeline.ts';
import { filmFolder, shotName } from './record.ts';

export interface ConformRequest {
  /** The lot of each clip that is named here, whatever Sweatbox would take it for. */
  matches?: Record<string, string>;
  make_lots?: boolean;
  /** Says what was understood, and changes nothing. */
  dry_run?: boolean;
}

interface NamedLot {
  name: string;
  summary: LotSummary;
  /** Its folder's name and its title, as words. */
  own: string[];
  title: string[];
}

/** Shots are often numbered from here, so a later start is no count of frames. */
const USUAL_FIRST_NUMBER = 1001;
const FILE_ENDING = /\.(mov|mp4|m4v|mxf|mkv|avi|webm|gif|png|jpe?g|tiff?|exr|dpx|psd)$/i;
const VERSION_ENDING = /(\s*[([][^()[\]]*[)\]]|[\s._-]+(v|take|tk)[\s._-]?\d+|[\s._-]+)$/i;

export async function conformFilm(
  given: string,
  timeline: string,
  { matches = {}, make_lots = false, dry_run = false }: ConformRequest,
  work: Work = {},
): Promise<Conformed> {
  const folder = await filmFolder(given);
  if (await lotAt(folder))
    throw new Refusal(`${given} is one lot. Open the folder that holds the film's lots.`);
  const { fps, clips: edited, warnings } = await readTimeline(timeline);
  const unknown = Object.keys(matches).find((name) => !edited.some(({ names }) => names[0] === name));
  if (unknown !== undefined) throw new Refusal(`${timeline} has no clip named "${unknown}". Check the name.`);
  const lots = (await listLots(folder, work)).map((summary) => ({
    name: shotName(folder, summary.path),
    summary,
    own: wordsIn(basename(summary.path)),
    title: wordsIn(summary.title),
  }));

  const missing: string[] = [];
  const guessed: string[] = [];
  const clips = edited.map((clip): ConformedClip => {
    const [name] = clip.names;
    const { frames } = clip;
    if (name === undefined) return { clip: null, lot: null, match: 'gap', trim: { start: 0, frames, fps } };
    const chosen = Object.hasOwn(matches, name) ? matches[name] : undefined;
    const { lot, match } = chosen === undefined ? matchLot(clip.names, lots) : chosenLot(chosen, lots);
    const start = startOf(clip, lot?.summary, fps);
    if (start === null) guessed.push(name);
    const wanted = lot?.name ?? (chosen === undefined ? nameForLot(name) : parseFolderName(chosen));
    const earlier = missing.find((each) => isSameFolderName(each, wanted));
    if (!lot && earlier === undefined) missing.push(wanted);
    return { clip: name, lot: earlier ?? wanted, match, trim: { start: start ?? 0, frames, fps } };
  });
  if (guessed.length > 0) {
    warnings.push(
      `The timeline does not say where the media of ${counted(guessed.length, 'clip')} begins, so each keeps its length and starts on its first frame: ${firstFew(guessed, 3)}.`,
    );
  }
  const used = new Set(clips.map(({ lot }) => lot));
  const left_out = lots.map(({ name }) => name).filter((name) => !used.has(name));
  const made = make_lots && !dry_run ? missing : [];
  for (const name of eachReported(made, 'Making lots', work)) await createLot(join(folder, name), {});
  const shots = clips.map(({ lot, trim }) => ({ lot, trim }));
  if (!dry_run) await replaceFilm(folder, async () => ({ format_version: 1, fps, shots, left_out }));
  return { fps, clips, missing: made.length > 0 ? [] : missing, made, left_out, warnings };
}

interface Matched {
  lot?: NamedLot;
  match: ConformedClip['match'];
}

function chosenLot(name: string, lots: NamedLot[]): Matched {
  const lot = lots.find((each) => isSameFolderName(each.name, name));
  return { lot, match: lot ? 'name' : 'none' };
}

/** Tries the surest way first. Where two lots fit as well as each other, neither is taken. */
function matchLot(names: string[], lots: NamedLot[]): Matched {
  const whole = names.flatMap((name) => [name, name.replace(FILE_ENDING, ''), withoutVersion(name)]);
  const spelt = whole.map((name) => wordsIn(name).join('')).filter(Boolean);
  const exactly = [
    ...whole.map((name) => (lot: NamedLot) => isSameFolderName(lot.name, name)),
    ...spelt.map((name) => (lot: NamedLot) => lot.own.join('') === name),
    ...spelt.map((name) => (lot: NamedLot) => lot.title.join('') === name),
  ];
  for (const fits of exactly) {
    const [lot, another] = lots.filter(fits);
    if (lot) return another ? { match: 'several' } : { lot, match: 'name' };
  }
  // "sh010" is surely the shot of "sh010_anim_v3", but "walk" need not be that of "walk back".
  const numbered = lots.filter(({ own }) => /\p{L}.*\d/u.test(own.join('')));
  const phrases = names.map((name) => ` ${wordsIn(name).join(' ')} `);
  const [lot, another] = numbered
    .filter(({ own }) => phrases.some((phrase) => phrase.includes(` ${own.join(' ')} `)))
    .sort((a, b) => b.own.length - a.own.length);
  if (!lot) return { match: 'none' };
  return another?.own.length === lot.own.length ? { match: 'several' } : { lot, match: 'part' };
}

/** "sh10" and "anim" for "SH010_Anim". A mark between two numbers is kept, or 1_11 would be 11_1. */
function wordsIn(name: string): string[] {
  const plain = slug(name).replace(/(?<!\d)0+(?=\d)/g, '');
  return plain.replace(/(?<=\d)-(?=\d)/g, '-+').split('-');
}

function withoutVersion(name: string): string {
  let stem = name.replace(FILE_ENDING, '');
  while (VERSION_ENDING.test(stem)) stem = stem.replace(VERSION_ENDING, '');
  return stem;
}

function nameForLot(clip: string): string {
  return suggestFolderName(withoutVersion(clip)) || suggestFolderName(clip) || 'Untitled clip';
}

/** Where a clip starts in its lot's take, in the timeline's frames. Null where there is no telling. */
function startOf({ start, isUnanchored }: EditorClip, lot: LotSummary | undefined, fps: Rate): number | null {
  if (!isUnanchored) return start;
  const clip = lot?.clips.takes.at(-1)?.clip;
  if (!clip) return start < USUAL_FIRST_NUMBER ? start : null;
  const scale = framesPerSecond(fps) / framesPerSecond(clip.fps);
  const readings = [start, start - clip.first_number * scale];
  return readings.find((each) => each >= 0 && each < clip.end * scale) ?? null;
}
