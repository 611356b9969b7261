// Lots that have only key drawings and their times: a batch's subjects, and the second wave's keys/.
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { rateOf } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { MAX_FRAMES, quartersOf, stageStills } from '../../media/index.ts';
import type { Lot } from '../lot.ts';
import { ownBatchFolderOf, reach, reachAll, reachJson } from './checkout.ts';
import { asNumber, field, listAt } from './fields.ts';
import { inLine, movieFootage, NO_OFFERS, type Offer, type OfferedMedia, type Offers } from './offer.ts';
import { batchInterval, type Interval, readSourceRecord } from './source-record.ts';

/** The rate of their own held-key movies. */
const FPS = 12;

type Revision = Omit<Offer, 'parent'>;
type Times = () => Promise<{ times: unknown[]; interval: Interval | null }>;

export async function plannedKeys(lot: Lot): Promise<Offers> {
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
export async function batchSubject(lot: Lot): Promise<Offers> {
  const folder = await ownBatchFolderOf(lot);
  if (!folder) return NO_OFFERS;
  const footage = movieFootage(await reach(lot, folder, 'source-excerpt.mp4'));
  return { takes: await subjectRevisions(lot, folder), footage };
}

/** A batch offers every subject's drawings. It has no one source: each subject's own lot has that. */
export async function batch(lot: Lot): Promise<Offers> {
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
