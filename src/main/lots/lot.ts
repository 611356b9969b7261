// Opening a lot: its own or another tool's, it becomes the same value.
import { realpath } from 'node:fs/promises';
import itemSchema from '../../../schemas/item.schema.json' with { type: 'json' };
import type { Item } from '../../common/formats/item.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  bagAround,
  checker,
  pathInside,
  readJson,
  refuseFileForFolder,
  sweepDrafts,
  unlessMissing,
} from '../system/index.ts';

/** One shot's folder. Another tool's lot can also be a lone item record, with no folder. */
export interface Lot {
  /** Absolute, with links resolved. */
  path: string;
  item: Item;
  /** Whether its records may be changed. Where they may not, files are still added and the ledger still grows. */
  canEdit: boolean;
  /** The archive that it lies in, where nothing can be written. */
  bag?: string;
  /** The folder that a studio has open. What the lot cites beyond it counts as missing. */
  within?: string;
  /** Gathers every path that is looked at, for an index that must know when to look again. */
  consulted?: Set<string>;
  /** In a snapshot, what has been read so far. */
  reads?: Map<string, Promise<unknown>>;
}

export const ITEM_FILE = 'item.json';
const LEDGER_FILE = 'ledger.jsonl';
export const BATCH_LEDGER_FILE = 'data/repair-ledger.jsonl';

const checkShape = checker<Item>(itemSchema);
const sweptLots = new Set<string>();

export async function openLot(folder: string): Promise<Lot> {
  const lot = await lotAt(folder);
  if (!lot) {
    refuseFileForFolder(folder);
    throw new Refusal(`${folder} is not a lot: it has no ${ITEM_FILE}.`, {
      inTerminal: 'Make one with "sweatbox lot new".',
    });
  }
  // A write sweeps only its own folder, and a killed one may have been the last there.
  if (!lot.bag && !sweptLots.has(lot.path)) {
    sweptLots.add(lot.path);
    await sweepDrafts(lot.path, 2);
  }
  return lot;
}

export async function lotAt(folder: string): Promise<Lot | null> {
  const path = await unlessMissing(realpath(folder));
  if (!path) return null;
  const item = await unlessMissing(
    readJson(isLoneRecord(path) ? path : await pathInside(path, ITEM_FILE), checkItem),
  );
  return item && { ...asLot(path, item), bag: bagAround(path) };
}

/** Only Sweatbox writes a format_version. */
export function asLot(path: string, item: Item): Lot {
  return { path, item, canEdit: item.format_version !== undefined };
}

/** Scripts write null for a field that they have nothing to put in. */
function checkItem(value: unknown, what: string): Item {
  if (!(value instanceof Object) || Array.isArray(value)) return checkShape(value, what);
  const given = Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null));
  return checkShape({ title: given.id, ...given }, what);
}

export function isLoneRecord(path: string): boolean {
  return /[\\/]data[\\/]lots[\\/][^\\/]+\.json$/.test(path);
}

export function ledgerFile({ item }: Pick<Lot, 'item'>): string {
  return item.kind === 'batch' ? BATCH_LEDGER_FILE : LEDGER_FILE;
}
