// One folder's index, in SQLite. It is a cache: a file that is damaged is thrown away.
import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import manifest from '../../../package.json' with { type: 'json' };
import type { RackLot, SearchHit } from '../../common/lot.ts';
import { cachePath, hasCode, sha256 } from '../system/index.ts';

/** Raise this when the same lot would give another row. */
const VERSION = 8;
const MAX_TERMS = 16;
const SCHEMA = `CREATE TABLE IF NOT EXISTS lots (
  path TEXT PRIMARY KEY, key TEXT, stamp TEXT, is_settled INTEGER, consulted TEXT, summary TEXT, words TEXT, folded TEXT
)`;

/** The files that a row was made from, and how they stood. */
export interface Provenance {
  stamp: string;
  /** False if one was written so lately that it might change again unseen. */
  isSettled: boolean;
  consulted: string[];
}

export type Line = Omit<SearchHit, 'key'>;

export interface IndexRow extends Provenance {
  summary: RackLot;
  words: Line[];
}

export class IndexFile {
  readonly path: string;

  constructor(folder: string) {
    this.path = cachePath(
      'catalog',
      `${sha256(`${VERSION} ${manifest.version} ${folder}`).slice(0, 24)}.sqlite`,
    );
  }

  provenances(): Map<string, Provenance> {
    return this.#use((db) => {
      const rows = db
        .prepare<[], string[]>('SELECT path, stamp, is_settled, consulted FROM lots')
        .raw()
        .all();
      return new Map(
        rows.map(([path = '', stamp = '', isSettled, consulted = '']) => [
          path,
          { stamp, isSettled: Boolean(isSettled), consulted: JSON.parse(consulted) },
        ]),
      );
    });
  }

  summaries(): RackLot[] {
    return this.#use((db) =>
      db
        .prepare<[], string>('SELECT summary FROM lots')
        .pluck()
        .all()
        .map((text) => JSON.parse(text)),
    );
  }

  update(rows: IndexRow[], gone: string[] = []): void {
    this.#use((db) => {
      const put = db.prepare('REPLACE INTO lots VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
      const drop = db.prepare('DELETE FROM lots WHERE path = ?');
      db.transaction(() => {
        for (const { summary, stamp, isSettled, consulted, words } of rows) {
          const text = words.map(({ line }) => line).join('\n');
          const json = [consulted, summary, words].map((value) => JSON.stringify(value));
          put.run(summary.path, summary.key, stamp, Number(isSettled), ...json, folded(text));
        }
        for (const path of gone) drop.run(path);
      }).immediate();
    });
  }

  /** The lots that hold every word of the query, in any case and with any accents. */
  search(query: string): SearchHit[] {
    const terms = folded(query).split(/\s+/).filter(Boolean).slice(0, MAX_TERMS);
    const sql = `SELECT key, words, folded FROM lots WHERE ${['1', ...terms.map(() => 'instr(folded, ?)')].join(' AND ')}`;
    const rows = this.#use((db) =>
      db
        .prepare<string[], string[]>(sql)
        .raw()
        .all(...terms),
    );
    return rows.map(([key = '', words = '', plain = '']) => {
      const lines = plain.split('\n');
      const beyondName = terms.filter((term) => !lines[0]?.includes(term));
      const counts = lines.map((line) => beyondName.filter((term) => line.includes(term)).length);
      const best = counts.indexOf(counts.reduce((a, b) => Math.max(a, b)));
      return { key, ...(best > 0 ? (JSON.parse(words)[best] as Line) : { line: null }) };
    });
  }

  /** Opened for each use, so that deleting the cache under a running studio does no harm. */
  #use<T>(task: (db: Database.Database) => T, isRetry: boolean = false): T {
    mkdirSync(dirname(this.path), { recursive: true });
    const db = new Database(this.path);
    try {
      db.pragma('synchronous = OFF');
      return task(db.exec(SCHEMA));
    } catch (error) {
      if (hasCode(error, 'SQLITE_FULL')) throw Object.assign(error, { code: 'ENOSPC', path: this.path });
      if (isRetry || !isDamage(error)) throw error;
    } finally {
      db.close();
    }
    for (const suffix of ['', '-journal']) rmSync(this.path + suffix, { force: true });
    return this.#use(task, true);
  }
}

function isDamage(error: unknown): boolean {
  return (
    error instanceof SyntaxError ||
    (error instanceof Database.SqliteError && /CORRUPT|NOTADB|ERROR/.test(error.code))
  );
}

function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase().toLowerCase().replaceAll('ς', 'σ');
}
