// The lots of one folder. Each is read once, and again only when a file that it was read from has changed.
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { FolderView, RackLot, SearchHit } from '../../common/lot.ts';
import { inNaturalOrder } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { ITEM_FILE } from '../lots/index.ts';
import { hasSettled, lastChange, sha256, stampOf } from '../system/index.ts';
import { findLots } from './find-lots.ts';
import { IndexFile, type IndexRow, type Provenance } from './index-file.ts';
import { inspectLot } from './inspection.ts';
import { viewLot } from './lot-view.ts';
import { summarise, wordsOf } from './summary.ts';

const READ_AT_ONCE = 32;
const CHECKED_AT_ONCE = 100;
/** FAT keeps times to two seconds. */
const SETTLED_MS = 2000;

interface Sweep {
  /** Changes whenever a lot does. */
  version: string;
  count: number;
  /** What it took to find out which lots had changed. */
  checkingMs: number;
}

const PATIENCE_MS = 1500;
/** In lots. A shorter one is over before a page could show a part of it. */
const LONG_SCAN = 200;
const SOONEST_MS = 1000;
/** Watching a folder takes at most about one part in this many of a processor. */
const REST = 8;

type LotList = Pick<FolderView, 'version' | 'lots' | 'unread' | 'look_again_ms'>;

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

  async #read(path: string): Promise<IndexRow> {
    const start = Date.now();
    const looked = new Set([path, join(path, ITEM_FILE)]);
    const inspection = await inspectLot(path, { within: this.folder, consulted: looked });
    const view = await viewLot(inspection);
    const summary = await summarise(inspection.lot, view);
    const consulted = [...looked];
    const own = consulted.filter((each) => each.startsWith(path));
    return {
      summary: { ...summary, changed_at: new Date(lastChange(own)).toISOString() },
      words: wordsOf(inspection.lot, view),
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

/** A catalogue that a page keeps asking for. A long first scan goes on behind the answers. */
export class LiveCatalog {
  readonly #catalog: Catalog;
  readonly #closing = new AbortController();
  #running: Promise<unknown> = Promise.resolve();
  #waiting: Promise<Sweep> | null = null;
  #unread = 0;
  /** Settles when a long scan has read its first lots. The page is told of those once, without waiting. */
  #firstLots: PromiseWithResolvers<null> = Promise.withResolvers();

  constructor(folder: string) {
    this.#catalog = new Catalog(folder);
  }

  /** Leaves the lots out if they are still at the version that the page has. */
  async view(known?: string): Promise<LotList> {
    const patience = setTimeout(PATIENCE_MS, null, { ref: false });
    const sweep = await Promise.race([this.#sweep(), patience, this.#firstLots.promise]);
    this.#firstLots = Promise.withResolvers();
    if (!sweep)
      return {
        version: '',
        lots: this.#catalog.lots(),
        unread: Math.max(1, this.#unread),
        look_again_ms: 100,
      };
    const lots = sweep.version === known ? null : this.#catalog.lots();
    const unread = sweep.count - (lots?.length ?? sweep.count);
    const look_again_ms = Math.max(SOONEST_MS, Math.round(REST * sweep.checkingMs));
    return { version: unread === 0 ? sweep.version : '', lots, unread, look_again_ms };
  }

  search(query: string): SearchHit[] {
    return this.#catalog.search(query);
  }

  close(): void {
    this.#closing.abort();
  }

  /** One that has begun may have missed a change, so callers share the next. */
  #sweep(): Promise<Sweep> {
    this.#waiting ??= this.#running.then(() => {
      this.#waiting = null;
      return this.#catalog.sweep({
        signal: this.#closing.signal,
        report: ({ done, total }) => {
          this.#unread = (total ?? 0) - done;
          if (done === READ_AT_ONCE && this.#unread > LONG_SCAN) this.#firstLots.resolve(null);
        },
      });
    });
    this.#running = this.#waiting.catch(() => {});
    return this.#waiting;
  }
}
