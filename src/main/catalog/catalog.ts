// The lots of one folder. Each is read once, and again only when a file that it was read from has changed.
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { RackLot, SearchHit } from '../../common/lot.ts';
import { inNaturalOrder } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { ITEM_FILE } from '../lots/lot.ts';
import { sha256 } from '../system/hash.ts';
import { hasSettled, lastChange, stampOf } from '../system/stamp.ts';
import { findLots } from './find-lots.ts';
import { IndexFile, type Provenance, type Row } from './index-file.ts';
import { viewLot } from './lot-view.ts';
import { Reading } from './reading.ts';
import { summarise, wordsOf } from './summary.ts';

const READ_AT_ONCE = 32;
const CHECKED_AT_ONCE = 100;
/** FAT keeps times to two seconds. */
const SETTLED_MS = 2000;

export interface Sweep {
  /** Changes whenever a lot does. */
  version: string;
  count: number;
  /** What it took to find out which lots had changed. */
  checkingMs: number;
}

export async function listLots(folder: string, work?: Work): Promise<RackLot[]> {
  const catalog = new Catalog(await realpath(folder));
  const { count } = await catalog.sweep(work);
  const lots = catalog.lots();
  // Reading may be what finds the index damaged, and so empties it.
  return lots.length === count ? lots : catalog.sweep(work).then(() => catalog.lots());
}

export class Catalog {
  readonly folder: string;
  readonly #index: IndexFile;

  constructor(folder: string) {
    this.folder = folder;
    this.#index = new IndexFile(folder);
  }

  lots(): RackLot[] {
    return this.#index.summaries().sort((a, b) => inNaturalOrder(a.path, b.path));
  }

  search(query: string): SearchHit[] {
    return this.#index.search(query);
  }

  /** Brings the index up to date. */
  async sweep(work: Work = {}): Promise<Sweep> {
    const start = performance.now();
    const paths = await findLots(this.folder);
    const known = this.#index.provenances();
    const changed = await changedAmong(paths, known);
    const checkingMs = performance.now() - start;

    const stamps = new Map(paths.map((path) => [path, stampIn(known.get(path))]));
    const gone = [...new Set(known.keys()).difference(new Set(paths))];
    if (gone.length > 0) this.#index.update([], gone);
    for (let done = 0; done < changed.length; done += READ_AT_ONCE) {
      work.signal?.throwIfAborted();
      work.report?.({ label: 'Reading lots', done, total: changed.length });
      const rows = await Promise.all(
        changed.slice(done, done + READ_AT_ONCE).map((path) => this.#read(path)),
      );
      this.#index.update(rows);
      for (const row of rows) stamps.set(row.summary.path, stampIn(row));
    }
    return { version: sha256([...stamps].join()).slice(0, 24), count: paths.length, checkingMs };
  }

  async #read(path: string): Promise<Row> {
    const start = Date.now();
    const looked = new Set([path, join(path, ITEM_FILE)]);
    const reading = await Reading.start(path, { within: this.folder, consulted: looked });
    const view = await viewLot(reading);
    const summary = await summarise(reading.lot, view);
    const consulted = [...looked];
    const own = consulted.filter((each) => each.startsWith(path));
    return {
      summary: { ...summary, changed_at: new Date(lastChange(own)).toISOString() },
      words: wordsOf(reading.lot, view),
      stamp: stampOf(consulted),
      isSettled: hasSettled(consulted, SETTLED_MS + Date.now() - start),
      consulted,
    };
  }
}

async function changedAmong(paths: string[], known: Map<string, Provenance>): Promise<string[]> {
  const changed: string[] = [];
  for (const [index, path] of paths.entries()) {
    if (index % CHECKED_AT_ONCE === 0) await setImmediate();
    const row = known.get(path);
    if (!row?.isSettled || row.stamp !== stampOf(row.consulted)) changed.push(path);
  }
  return changed;
}

function stampIn(row: Provenance | undefined): string {
  return `${row?.stamp} ${row?.isSettled}`;
}
