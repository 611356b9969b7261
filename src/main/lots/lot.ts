import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import itemSchema from '../../../schemas/item.schema.json' with { type: 'json' };
import type { Item } from '../../common/formats/item.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  bagAround,
  type Check,
  checker,
  namesInFolder,
  parseJson,
  pathInside,
  readJson,
  readSmallFile,
  refuseFileForFolder,
  sha256,
  sweepDrafts,
  unlessMissing,
  writeOnce,
} from '../system/index.ts';

/** One shot's folder. Another tool's lot can also be a lone item record, with no folder. */
export interface Lot {
  /** Absolute, with links resolved. */
  path: string;
  item: Item;
  /** The archive that it lies in, where nothing can be written. */
  bag?: string;
  /** The folder that a studio has open. What the lot cites beyond it counts as missing. */
  within?: string;
  /** Gathers every path that is looked at, for an index that must know when to look again. */
  consulted?: Set<string>;
}

/** A JSON file of a lot, with the hash by which other files cite it. */
export interface Hashed<T> {
  /** Relative to the lot, with forward slashes. */
  file: string;
  sha256: string;
  record: T;
}

export const ITEM_FILE = 'item.json';
const LEDGER_FILE = 'ledger.jsonl';
export const BATCH_LEDGER_FILE = 'data/repair-ledger.jsonl';

const checkShape = checker<Item>(itemSchema);
const sweptLots = new Set<string>();

/** Scripts write null for a field that they have nothing to put in. */
function checkItem(value: unknown, what: string): Item {
  if (!(value instanceof Object) || Array.isArray(value)) return checkShape(value, what);
  const given = Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null));
  return checkShape({ title: given.id, ...given }, what);
}

export async function openLot(folder: string): Promise<Lot> {
  const lot = await lotAt(folder);
  if (lot) return swept(lot);
  refuseFileForFolder(folder);
  throw new Refusal(`${folder} is not a lot: it has no ${ITEM_FILE}. Make one with "sweatbox lot new".`);
}

/** A write sweeps only its own folder, and a killed one may have been the last there. */
async function swept(lot: Lot): Promise<Lot> {
  if (lot.bag || sweptLots.has(lot.path)) return lot;
  sweptLots.add(lot.path);
  await sweepDrafts(lot.path, 2);
  return lot;
}

export async function lotAt(folder: string): Promise<Lot | null> {
  const path = await unlessMissing(realpath(folder));
  if (!path) return null;
  const item = await unlessMissing(
    readJson(isLoneRecord(path) ? path : await pathInside(path, ITEM_FILE), checkItem),
  );
  return item && { path, item, bag: bagAround(path) };
}

export function isLoneRecord(path: string): boolean {
  return /[\\/]data[\\/]lots[\\/][^\\/]+\.json$/.test(path);
}

/** In any other lot Sweatbox adds files and appends to the ledger, but changes nothing. */
export function isOurs({ item }: Lot): boolean {
  return item.format_version !== undefined;
}

export function requireOurs(lot: Lot): void {
  if (!isOurs(lot))
    throw new Refusal(`${lot.path} was made by another tool, so its records are not changed.`);
}

export function ledgerFile({ item }: Pick<Lot, 'item'>): string {
  return item.kind === 'batch' ? BATCH_LEDGER_FILE : LEDGER_FILE;
}

/** The one way to a lot's files: lots come from other people, and their links must not be followed out. */
export function lotFile(lot: Lot, file: string): Promise<string> {
  lot.consulted?.add(join(lot.path, file));
  return pathInside(lot.path, file);
}

export async function readRecord<T>(lot: Lot, file: string, check: Check<T>): Promise<Hashed<T> | null> {
  const path = await lotFile(lot, file);
  const bytes = await unlessMissing(readSmallFile(path));
  return bytes && { file, sha256: sha256(bytes), record: parseJson(bytes, path, check) };
}

/** The names in one of a lot's folders, without hidden ones such as drafts. */
export async function namesIn(lot: Lot, folder: string): Promise<string[]> {
  const names = await namesInFolder(await lotFile(lot, folder));
  return names.filter((name) => !name.startsWith('.')).sort();
}

/** Stops git from changing line ends in a folder of hashed files. In another tool's lot, only ours get one. */
export async function keepBytesInGit(lot: Lot, folder: string): Promise<void> {
  await writeOnce(await lotFile(lot, `${folder}/.gitattributes`), '* -text\n', 0o644);
}
