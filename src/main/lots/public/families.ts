// The families of public lots, each read into the takes and footage that it offers.

import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseRate, type Rate, rateOf } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { MAX_FRAMES, quartersOf, stageStills } from '../../media/index.ts';
import { readOnce } from '../files.ts';
import type { Lot } from '../lot.ts';
import { isPublic, ownBatchFolderOf, reach, reachAll, reachFirst, reachJson } from './checkout.ts';
import { asNumber, field, listAt } from './fields.ts';
import { batchInterval, type Interval, readSourceRecord } from './source-record.ts';

interface OfferedMedia {
  path: string;
  fps?: Rate;
  timing?: number[];
  keys?: number[];
}

/** A revision in another tool's lot. It plays where it lies, and is copied in as a take when a round needs it. */
export interface Offer {
  name: string;
  parent: string | null;
  /** The files that its pictures come from. */
  files: string[];

  citedAs: string[];
  prepare: () => Promise<OfferedMedia>;
}

interface Offers {
  takes: Offer[];
  footage: (() => Promise<OfferedMedia>) | null;
}

type Revision = Omit<Offer, 'parent'>;
type Times = () => Promise<{ times: unknown[]; interval: Interval | null }>;

const NO_OFFERS: Offers = { takes: [], footage: null };

/** The rate of their own held-key movies. */
const FPS = 12;

/** In the order that work passes through them. A lot may belong to several. */
const FAMILIES = [batch, batchSubject, plannedKeys, vectorShot, assembled];

export async function readOffers(lot: Lot): Promise<Offers> {
  if (!isPublic(lot)) return NO_OFFERS;
  const found = await readOnce(lot, 'offers', () => Promise.all(FAMILIES.map((family) => family(lot))));
  return {
    takes: found.flatMap(({ takes }) => takes),
    footage: found.findLast(({ footage }) => footage)?.footage ?? null,
  };
}

/** Assembled subjects: a movie in integrated/, and a frozen copy of each earlier one in integrated/revisions/. */
async function assembled(lot: Lot): Promise<Offers> {
  const current = join(lot.path, 'integrated');
  const frozen = await reachAll(lot, join(current, 'revisions'));
  const revision = async (folder: string): Promise<Revision | null> => {
    const path = await reach(lot, folder, 'cartoon.mp4');
    if (!path) return null;
    const isCurrent = folder === current;
    return {
      name: isCurrent ? 'integrated' : `integrated-${basename(folder)}`,
      files: [path],
      citedAs: isCurrent ? [path, join(folder, 'shot.json'), join(folder, 'comparison.mp4')] : [folder],
      prepare: async () => {
        const keys = listAt(await reachJson(lot, folder, 'shot.json'), 'keys').map(asNumber);
        return { path, keys: keys.filter(Number.isInteger) };
      },
    };
  };
  const excerpts = [current, ...frozen.toReversed()].map((folder) => join(folder, 'source-excerpt.mp4'));
  return {
    takes: inLine(await Promise.all([...frozen, current].map(revision))),
    footage: movieFootage(await reachFirst(lot, excerpts)),
  };
}

/** Original, rig, mask and puppet lots: one playable shot.json, which also lists the footage. */
async function vectorShot(lot: Lot): Promise<Offers> {
  const path = join(lot.path, 'shot.json');
  const shot = await reachJson(lot, path);
  if (listAt(shot, 'cast.frames').length === 0) return NO_OFFERS;
  const frames = listAt(shot, 'footage').map(String);
  const footage = async (): Promise<OfferedMedia> => {
    const images: Buffer[] = [];
    for (const frame of frames) images.push(await readFrame(lot, frame));
    const extension = /^data:image\/png|\.png$/i.test(frames[0] ?? '') ? 'png' : 'jpg';
    return {
      path: await stageStills(images, extension),
      fps: parseRate(asNumber(field(shot, 'fps')).toFixed(3)),
    };
  };
  // Checkouts often leave the frames out, and the drawing plays without them.
  const [first] = frames;
  const hasFootage =
    first?.startsWith('data:') || (first !== undefined && (await reach(lot, lot.path, first)));
  return {
    takes: inLine([{ name: 'shot', files: [path], citedAs: [path], prepare: async () => ({ path }) }]),
    footage: hasFootage ? footage : null,
  };
}

async function readFrame(lot: Lot, frame: string): Promise<Buffer> {
  if (frame.startsWith('data:')) return Buffer.from(frame.slice(frame.indexOf(',') + 1), 'base64');
  const path = await reach(lot, lot.path, frame);
  if (path) return readFile(path);
  throw new Refusal(`${lot.path}: shot.json lists the footage frame "${frame}", which is not in the lot.`);
}

/** The second wave's keys/, which has only key drawings and their times. */
async function plannedKeys(lot: Lot): Promise<Offers> {
  const current = join(lot.path, 'keys');
  const times: Times = async () => ({
    times: listAt(await reachJson(lot, lot.path, 'keyplan.json'), 'keys').map((key) => field(key, 'time')),
    interval: (await readSourceRecord(lot))?.interval ?? null,
  });
  const revision = async (folder: string): Promise<Revision | null> => {
    const files = await reachAll(lot, folder, /^key-\d+\.png$/);
    const isCurrent = folder === current;
    return stills(
      isCurrent ? 'keys' : `keys-${basename(folder)}`,
      files,
      isCurrent ? files : [folder],
      times,
    );
  };
  const frozen = await reachAll(lot, join(current, 'revisions'));
  return { takes: inLine(await Promise.all([...frozen, current].map(revision))), footage: null };
}

/** A first-wave subject, whose pictures are in a batch. */
async function batchSubject(lot: Lot): Promise<Offers> {
  const folder = await ownBatchFolderOf(lot);
  if (!folder) return NO_OFFERS;
  const footage = movieFootage(await reach(lot, folder, 'source-excerpt.mp4'));
  return { takes: await subjectRevisions(lot, folder), footage };
}

/** A batch offers every subject's drawings. It has no one source: each subject's own lot has that. */
async function batch(lot: Lot): Promise<Offers> {
  const folders = await reachAll(lot, join(lot.path, 'subjects'));
  const takes = await Promise.all(folders.map((folder) => subjectRevisions(lot, folder)));
  return { takes: takes.flat(), footage: null };
}

async function subjectRevisions(lot: Lot, folder: string): Promise<Offer[]> {
  const subject = basename(folder);
  const times: Times = async () => {
    const planned = listAt(await reachJson(lot, folder, 'source.json'), 'key_times');
    const shown = listAt(await reachJson(lot, folder, 'preview-data.json'), 'key_times');
    return { times: shown.length > 0 ? shown : planned, interval: await batchInterval(lot, folder) };
  };
  const sheets = await reachAll(lot, join(folder, 'revisions'), /^keys-v\d+\.png$/);
  const chosen = await reachAll(lot, folder, /^art-key-\d+\.png$/);
  return inLine([
    ...sheets.map((sheet) => ({
      name: basename(sheet, '.png').replace('keys', subject),
      files: [sheet],
      citedAs: [sheet],
      prepare: async () => held(sheet, await quartersOf(sheet), times),
    })),
    stills(`${subject}-selected`, chosen, chosen, times),
  ]);
}

function stills(name: string, files: string[], citedAs: string[], times: Times): Revision | null {
  const [first] = files;
  if (!first) return null;
  const prepare = async (): Promise<OfferedMedia> =>
    held(first, await Promise.all(files.map((file) => readFile(file))), times);
  return { name, files, citedAs, prepare };
}

/** Each drawing shows from its time until the next one's. The first also shows before its time. */
async function held(what: string, drawings: Buffer[], readTimes: Times): Promise<OfferedMedia> {
  const { times: given, interval } = await readTimes();
  const times = given.map(asNumber);
  const isRising = times.every((time, index) => time >= (times[index - 1] ?? 0));
  const length = interval ? Math.round((interval.end - interval.start) * FPS) : 0;
  if (!interval || length < 1 || length > MAX_FRAMES || times.length !== drawings.length || !isRising) {
    throw new Refusal(
      `${what} cannot be timed. Its lot must give the source's interval, and a rising time for each of the ${drawings.length} keys.`,
    );
  }
  const timing = Array.from({ length }, (_, frame) =>
    Math.max(
      0,
      times.findLastIndex((time) => time <= interval.start + frame / FPS + 1e-6),
    ),
  );
  const keys = timing.flatMap((drawing, frame) => (drawing === timing[frame - 1] ? [] : frame));
  return { path: await stageStills(drawings, 'png'), fps: rateOf(FPS, 1), timing, keys };
}

/** Each revises the one before. */
function inLine(revisions: (Revision | null)[]): Offer[] {
  return revisions
    .filter((revision) => revision !== null)
    .map((revision, index, all) => ({ ...revision, parent: all[index - 1]?.name ?? null }));
}

function movieFootage(path: string | null): Offers['footage'] {
  return path ? async () => ({ path }) : null;
}
