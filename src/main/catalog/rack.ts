// A catalogue that a page keeps asking for. A long first scan goes on behind the answers.
import { setTimeout } from 'node:timers/promises';
import type { FolderView, SearchHit } from '../../common/lot.ts';
import { Catalog, type Sweep } from './catalog.ts';

const PATIENCE_MS = 1500;
const SOONEST_MS = 1000;
/** Watching a folder takes at most about one part in this many of a processor. */
const REST = 8;

type Shelves = Pick<FolderView, 'version' | 'lots' | 'unread' | 'look_again_ms'>;

export class Rack {
  readonly #catalog: Catalog;
  readonly #closing = new AbortController();
  #running: Promise<unknown> = Promise.resolve();
  #waiting: Promise<Sweep> | null = null;
  #unread = 0;

  constructor(folder: string) {
    this.#catalog = new Catalog(folder);
  }

  /** Leaves the lots out if they are still at the version that the page has. */
  async view(known?: string): Promise<Shelves> {
    const sweep = await Promise.race([this.#sweep(), setTimeout(PATIENCE_MS, null, { ref: false })]);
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
        },
      });
    });
    this.#running = this.#waiting.catch(() => {});
    return this.#waiting;
  }
}
