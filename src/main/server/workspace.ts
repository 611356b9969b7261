import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { FilmView, FolderView, LotPageView, SearchHit } from '../../common/lot.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { unpackToView } from '../archive/index.ts';
import { findAllLots, inspectLot, LiveCatalog, lotKey, pathOfRound, viewLot } from '../catalog/index.ts';
import { demoFolder, ensureDemo, undrawnParts } from '../demo/index.ts';
import { cutOf, filmStamp, readSeen } from '../film/index.ts';
import { findLedgers } from '../learn/index.ts';
import { type Lot, openLot, readPeople, recentFolders, rememberFolder } from '../lots/index.ts';
import { bagAround, isBag, isZip, sha256 } from '../system/index.ts';

/** A folder of lots, which are known by their keys. */
export class LotFolder {
  readonly path: string;
  #lots = new Map<string, string>();

  constructor(path: string) {
    this.path = path;
  }

  async scan(): Promise<void> {
    this.#lots = new Map((await findAllLots(this.path)).map((lot) => [lotKey(lot), lot]));
  }

  /** Whether the folder is itself a lot. */
  get isLot(): boolean {
    return this.#lots.has(lotKey(this.path));
  }

  get isEmpty(): boolean {
    return this.#lots.size === 0;
  }

  async holds(lot: Lot): Promise<boolean> {
    return Boolean(await this.#find(() => this.#lots.get(lotKey(lot.path))));
  }

  async lot(key: string): Promise<Lot> {
    return this.#open(await this.pathOf(key));
  }

  async lotOfRound(round: string): Promise<Lot | null> {
    const path = await this.#find(() => pathOfRound([...this.#lots.values()], round));
    return path ? this.#open(path) : null;
  }

  async pathOf(key: string): Promise<string> {
    const path = await this.#find(() => this.#lots.get(key));
    if (path && existsSync(path)) return path;
    throw new Refusal(`That lot is not in ${this.path}. It may have been moved or renamed.`);
  }

  async #open(path: string): Promise<Lot> {
    return { ...(await openLot(path)), within: this.path };
  }

  /** Looks at the disk again before giving up, since the command line may have made a lot meanwhile. */
  async #find(look: () => Promise<string | undefined> | string | undefined): Promise<string | undefined> {
    const found = await look();
    if (found) return found;
    await this.scan();
    return look();
  }
}

/** The folder that a studio has open. The server reaches no lot but through it. */
export class Workspace extends EventEmitter<{ opened: [] }> {
  #current = new LotFolder('');
  /** The zip that the folder was unpacked from. */
  #zip: string | null = null;
  #rack = new LiveCatalog('');

  /** With no folder named, the last one that is still there, or the demo. */
  static async open(folder: string | null, work?: Work): Promise<Workspace> {
    const workspace = new Workspace();
    const wanted = folder ?? (await recentFolders()).find((path) => existsSync(path));
    await (wanted === undefined ? workspace.openDemo(work) : workspace.openFolder(wanted, work));
    return workspace;
  }

  get current(): LotFolder {
    return this.#current;
  }

  get folder(): string {
    return this.#current.path;
  }

  /** The folder as the user knows it. */
  get shownPath(): string {
    return this.#zip ?? this.folder;
  }

  /** What exports of the whole folder are called. */
  get name(): string {
    return this.#zip ? basename(this.#zip).replace(/\.zip$/i, '') : basename(this.folder);
  }

  get #bag(): string | null {
    return this.#zip ?? (isBag(this.folder) ? this.folder : bagAround(this.folder)) ?? null;
  }

  async openFolder(folder: string, work?: Work): Promise<void> {
    const zip = isZip(folder) ? await realpath(folder) : null;
    await this.#enter(zip ? await unpackToView(zip, work) : folder);
    this.#zip = zip;
    if (!(await this.#isDemo())) await rememberFolder(zip ?? this.folder);
    this.emit('opened');
  }

  async openDemo(work?: Work): Promise<void> {
    await this.#enter(await ensureDemo(work));
    this.#zip = null;
    this.emit('opened');
  }

  close(): void {
    this.#rack.close();
  }

  /** Moves to a new lot's folder, unless the lot is in sight from this one. */
  async include(lot: Lot): Promise<void> {
    if (!(await this.#current.holds(lot))) await this.openFolder(dirname(lot.path));
  }

  async view(knownVersion?: string): Promise<FolderView> {
    const path = this.shownPath;
    const bag = this.#bag;
    const [rack, recent, isDemo] = await Promise.all([
      this.#rack.view(knownVersion),
      recentFolders(),
      this.#isDemo(),
    ]);
    const besideLots = !this.#zip && this.#current.isLot ? dirname(path) : path;
    return {
      path,
      name: basename(path) || path,
      is_demo: isDemo,
      bag,
      undrawn: isDemo ? await undrawnParts() : 0,
      ...(await readPeople()),
      recent: recent.filter((folder) => folder !== path && existsSync(folder)),
      new_lots_in: isDemo ? join(homedir(), 'Sweatbox') : bag ? dirname(bag) : besideLots,
      has_bare_ledger: this.#current.isEmpty && (await findLedgers(this.folder)).bare.size > 0,
      ...rack,
    };
  }

  /** Leaves the film out if it is still at the version that the page has. */
  async viewFilm(known: string = ''): Promise<FilmView> {
    const { folder, shownPath } = this;
    const [knownLots, knownFilm] = known.split(' ');
    const stamp = sha256(await filmStamp(folder));
    const { version, lots, unread, look_again_ms } = await this.#rack.view(
      stamp === knownFilm ? knownLots : undefined,
    );
    const film =
      lots && unread === 0 ? { cut: await cutOf(folder, lots), seen: await readSeen(folder) } : null;
    const name = (await this.#isDemo()) ? 'Demo' : basename(shownPath) || shownPath;
    return {
      name,
      bag: this.#bag,
      ...(await readPeople()),
      version: `${version} ${stamp}`,
      film,
      look_again_ms,
    };
  }

  search(query: string): SearchHit[] {
    return this.#rack.search(query);
  }

  /** A lot that cannot be opened can still be looked at. */
  async viewLot(key: string): Promise<LotPageView> {
    const reading = await inspectLot(await this.#current.pathOf(key), { within: this.folder });
    const view = await viewLot(reading);
    return { ...view, bag: this.#zip ?? view.bag, ...(await readPeople()) };
  }

  lotOfRound(round: string): Promise<Lot | null> {
    return this.#current.lotOfRound(round);
  }

  async #enter(path: string): Promise<void> {
    const folder = new LotFolder(await realpath(path));
    await folder.scan();
    if (folder.path !== this.folder) {
      this.#rack.close();
      this.#rack = new LiveCatalog(folder.path);
    }
    this.#current = folder;
  }

  async #isDemo(): Promise<boolean> {
    return existsSync(demoFolder()) && this.folder === (await realpath(demoFolder()));
  }
}
