// "pairs": the ledgers under a folder as data for a later training run. See docs/learning/pairs.md.

import { readdir, realpath, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import cardSchema from '../../../../schemas/data-card.schema.json' with { type: 'json' };
import episodeSchema from '../../../../schemas/episode.schema.json' with { type: 'json' };
import pairSchema from '../../../../schemas/preference-pair.schema.json' with { type: 'json' };
import type { DataCard } from '../../../common/formats/data-card.ts';
import { DEFAULT_SPLIT, type ExportedPairs, type SplitChoice } from '../../../common/learn/index.ts';
import { isImageName } from '../../../common/media-formats.ts';
import { isLitter } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { inNaturalOrder } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { eachReported } from '../../../common/work.ts';
import { findLots, Inspection, inspectLot } from '../../catalog/index.ts';
import { demoFolder } from '../../demo/index.ts';
import { type Lot, withoutSnapshot } from '../../lots/index.ts';
import { developImage } from '../../media/index.ts';
import { checkOutside } from '../../report/index.ts';
import {
  approveExport,
  formatJson,
  portablePath,
  realPathOf,
  refuseEdited,
  replaceFolder,
  unlessMissing,
} from '../../system/index.ts';
import { findLedgers, madeUpIn, readMaterial } from '../material.ts';
import { assemble, type Rows } from './assemble.ts';
import { cardOf, cardText } from './card.ts';
import { leftOutWhole, rowsOfLot } from './lot-rows.ts';
import type { LotRows } from './types.ts';

const CARD_SCHEMA = 'data-card.schema.json';

const FILES: Record<string, (rows: Rows, card: DataCard) => string | Iterable<string>> = {
  'episodes.jsonl': ({ episodes }) => linesOf(episodes),
  'pairs-human.jsonl': ({ pairs }) => linesOf(pairs.filter(({ critic }) => critic.kind === 'human')),
  'pairs-model.jsonl': ({ pairs }) => linesOf(pairs.filter(({ critic }) => critic.kind === 'model')),
  'warm-start.jsonl': ({ warm_start }) => linesOf(warm_start),
  'card.json': (_, card) => formatJson(card),
  'README.md': (_, card) => cardText(card),
  'episode.schema.json': () => formatJson(episodeSchema),
  'preference-pair.schema.json': () => formatJson(pairSchema),
  [CARD_SCHEMA]: () => formatJson(cardSchema),
};

interface FoundLots {
  root: string;
  inspections: Inspection[];
}

/** A flat 4K PNG is about half this. */
const MAX_BLANK_BYTES = 2 ** 16;

/** The card that an export would have. */
export async function previewPairs(
  folder: string,
  choice: Partial<SplitChoice> = {},
  work: Work = {},
): Promise<DataCard> {
  return (await prepare(await inspectFolder(folder), choice, work)).card;
}

/** The pairs that an export would have, with the lots that they name. */
export async function readPairs(
  folder: string,
  choice: Partial<SplitChoice>,
  work: Work,
): Promise<{ pairs: Rows['pairs']; card: DataCard; lots: Map<string, Lot> }> {
  const found = await inspectFolder(folder);
  const { rows, card } = await prepare(found, choice, work);
  const lots = new Map(
    found.inspections.map(({ lot }) => [nameIn(found.root, lot.path), withoutSnapshot(lot)]),
  );
  return { pairs: rows.pairs, card, lots };
}

export async function exportPairs(
  folder: string,
  output: string,
  choice: Partial<SplitChoice> = {},
  work: Work = {},
): Promise<ExportedPairs> {
  const path = resolve(output);
  const found = await inspectFolder(folder);
  checkOutside(
    found.inspections.map(({ lot }) => lot),
    path,
  );
  await requireReplaceable(path);
  const { rows, card } = await prepare(found, choice, work);
  await saveRows(path, rows, card, work);
  return { path, ...card };
}

async function prepare(
  found: FoundLots,
  given: Partial<SplitChoice>,
  work: Work,
): Promise<{ rows: Rows; card: DataCard }> {
  const { seed = DEFAULT_SPLIT.seed, heldOutPercent = DEFAULT_SPLIT.heldOutPercent } = given;
  if (!(heldOutPercent >= 1 && heldOutPercent <= 99))
    throw new Refusal(`Hold out from 1 to 99 per cent, such as 20, and not ${heldOutPercent}.`);
  const choice = { seed: seed.trim(), heldOutPercent };
  const lots = await gather(found, work);
  const rows = assemble(lots, choice);
  return { rows, card: cardOf(lots, rows, choice) };
}

/** The export's folder, which appears whole and replaces nothing but an earlier export that nobody has edited. */
async function requireReplaceable(folder: string): Promise<void> {
  const found = realPathOf(folder) ? await unlessMissing(readdir(folder)) : [];
  if (!found) throw new Refusal(`${folder} is a file. Name a new folder.`);
  const names = found.filter((name) => !isLitter(name));
  const isAnExport = names.includes(CARD_SCHEMA) && names.every((name) => Object.hasOwn(FILES, name));
  if (names.length > 0 && !isAnExport)
    throw new Refusal(`${folder} already holds other files. Name a new folder.`);
  for (const name of names) await refuseEdited(join(folder, name));
}

async function saveRows(folder: string, rows: Rows, card: DataCard, { signal, report }: Work): Promise<void> {
  report?.({ label: 'Writing the pairs', done: 0, total: null });
  await replaceFolder(folder, async (draft) => {
    for (const [name, contents] of Object.entries(FILES)) {
      await writeFile(join(draft, name), contents(rows, card), { signal, flush: true });
      await approveExport(join(draft, name), join(folder, name));
    }
    await requireReplaceable(folder);
  });
}

function linesOf(rows: object[]): Iterable<string> {
  return rows.values().map((row) => `${JSON.stringify(row)}\n`);
}

async function inspectFolder(folder: string): Promise<FoundLots> {
  const root = await realpath(folder);
  const { lots, bare } = await findLedgers(root);
  const inspections: Inspection[] = [];
  for (const path of [...lots, ...bare.keys()].sort(inNaturalOrder)) {
    // One lot of a checkout cites its siblings' files, as it does when any other command is given it.
    const options = path === root ? {} : { within: root };
    const lot = bare.get(path);
    inspections.push(lot ? new Inspection({ ...lot, ...options }) : await inspectLot(path, options));
  }
  if (inspections.length > 0) return { root, inspections };
  throw new Refusal(`${folder} is not a lot, and holds none. Name a folder of lots.`);
}

function nameIn(root: string, path: string): string {
  return portablePath(root, path) || basename(path);
}

async function gather({ root, inspections }: FoundLots, work: Work): Promise<LotRows[]> {
  const lots: LotRows[] = [];
  for (const inspection of eachReported(inspections, 'Checking the lots', work)) {
    const { path } = inspection.lot;
    const rows = await rowsOfLot(inspection, nameIn(root, path), work);
    // A card is the same wherever the lots lie, and tells nobody where that is.
    for (const fault of rows.faults)
      fault.message = [path + sep, dirname(path) + sep].reduce(
        (text, at) => text.replaceAll(at, ''),
        fault.message,
      );
    lots.push(rows);
    // One lot is in memory at a time.
    inspection.lot.reads?.clear();
  }
  const blanks = await blanksAmong(lots, work);
  const madeUp = new Set([...lots.flatMap((each) => each.madeUp), ...(await demoMedia())]);
  return lots.map((rows) => {
    const links = rows.links.map((linked) => linked.filter((identity) => !blanks.has(identity)));
    const isCopy = links.some((linked) => linked.some((identity) => madeUp.has(identity)));
    return isCopy ? leftOutWhole({ ...rows, links: [] }, 'synthetic') : { ...rows, links };
  });
}

/** Known by their hashes in any lot that they were brought into. */
async function demoMedia(): Promise<string[]> {
  const media: string[][] = [];
  for (const path of (await unlessMissing(findLots(demoFolder()))) ?? [])
    media.push(madeUpIn(await readMaterial(await inspectLot(path))));
  return media.flat();
}

/** Pictures of one flat colour that several lots hold. A drawing program saves every empty frame alike. */
async function blanksAmong(lots: LotRows[], { signal }: Work): Promise<Set<string>> {
  const holders = Map.groupBy(
    lots.flatMap(({ media }) => [...media]),
    ([identity]) => identity,
  );
  const blanks = new Set<string>();
  for (const [identity, [first, second]] of holders) {
    signal?.throwIfAborted();
    // One that cannot be read keeps its lots together, which is the safe side.
    if (first && second && (await isBlank(first[1]).catch(() => false))) blanks.add(identity);
  }
  return blanks;
}

async function isBlank(path: string): Promise<boolean> {
  if (!isImageName(path) || (await stat(path)).size > MAX_BLANK_BYTES) return false;
  const { data } = await developImage(path);
  return data.subarray(4).equals(data.subarray(0, -4));
}
