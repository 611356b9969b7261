import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { FolderView, LotPageView, SearchHit } from '../../common/lot.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { unpackToView } from '../archive/index.ts';
import { findLots, inspectLot, LiveCatalog, lotKey, pathOfRound, viewLot } from '../catalog/index.ts';
import { demoFolder, ensureDemo, undrawnShots } from '../demo/index.ts';
import { type Lot, openLot, readPeople, recentFolders, rememberFolder } from '../lots/index.ts';
import { bagAround, isBag, isZip } from '../system/index.ts';

/** The folder that a studio has open. The server reaches no lot but through it. */
export class Workspace extends EventEmitter<{ opened: [] }> {
  #folder = '';
  /** The zip that the folder was unpacked from. */
  #zip: string | null = null;
  #rack = new LiveCatalog('');
  /** Paths by key. */
  #lots = new Map<string, string>();

  /** With no folder named, the last one that is still there, or the demo. */
  static async open(folder: string | null, work?: Work): Promise<Workspace> {
    const workspace = new Workspace();
    const wanted = folder ?? (await recentFolders()).find((path) => existsSync(path));
    await (wanted === undefined ? workspace.openDemo(work) : workspace.openFolder(wanted, work));
    return workspace;
  }

  get folder(): string {
    return this.#folder;
  }

  /** The folder as the user knows it. */
  get place(): string {
    return this.#zip ?? this.#folder;
  }

  async openFolder(folder: string, work?: Work): Promise<void> {
    const zip = isZip(folder) ? await realpath(folder) : null;
    await this.#enter(zip ? await unpackToView(zip, work) : folder);
    this.#zip = zip;
    if (!(await this.#isDemo())) await rememberFolder(zip ?? this.#folder);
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
    if (!(await this.#find(() => this.#lots.get(lotKey(lot.path))))) await this.openFolder(dirname(lot.path));
  }

  async view(knownVersion?: string): Promise<FolderView> {
    const path = this.place;
    const bag = this.#zip ?? (isBag(path) ? path : bagAround(path)) ?? null;
    const [rack, recent, isDemo] = await Promise.all([
      this.#rack.view(knownVersion),
      recentFolders(),
      this.#isDemo(),
    ]);
    const besideLots = this.#lots.has(lotKey(path)) ? dirname(path) : path;
    return {
      path,
      name: basename(path) || path,
      is_demo: isDemo,
      bag,
      undrawn: isDemo ? (await undrawnShots()).length : 0,
      ...(await readPeople()),
      recent: recent.filter((folder) => folder !== path && existsSync(folder)),
      new_lots_in: isDemo ? join(homedir(), 'Sweatbox') : bag ? dirname(bag) : besideLots,
      ...rack,
    };
  }

  search(query: string): SearchHit[] {
    return this.#rack.search(query);
  }

  /** A lot that cannot be opened can still be looked at. */
  async viewLot(key: string): Promise<LotPageView> {
    const reading = await inspectLot(await this.#pathOf(key), { within: this.#folder });
    const view = await viewLot(reading);
    return { ...view, bag: this.#zip ?? view.bag, ...(await readPeople()) };
  }

  async lot(key: string): Promise<Lot> {
    return this.#open(await this.#pathOf(key));
  }

  async lotOfRound(round: string): Promise<Lot | null> {
    const path = await this.#find(() => pathOfRound([...this.#lots.values()], round));
    return path ? this.#open(path) : null;
  }

  async #open(path: string): Promise<Lot> {
    return { ...(await openLot(path)), within: this.#folder };
  }

  async #pathOf(key: string): Promise<string> {
    const path = await this.#find(() => this.#lots.get(key));
    if (path && existsSync(path)) return path;
    throw new Refusal(`That lot is not in ${this.#folder}. It may have been moved or renamed.`);
  }

  async #enter(folder: string): Promise<void> {
    const path = await realpath(folder);
    this.#lots = new Map((await findLots(path)).map((lot) => [lotKey(lot), lot]));
    if (path === this.#folder) return;
    this.#rack.close();
    [this.#folder, this.#rack] = [path, new LiveCatalog(path)];
  }

  /** Looks at the disk again before giving up, since the command line may have made a lot meanwhile. */
  async #find(look: () => Promise<string | undefined> | string | undefined): Promise<string | undefined> {
    const found = await look();
    if (found) return found;
    await this.#enter(this.#folder);
    return look();
  }

  async #isDemo(): Promise<boolean> {
    return existsSync(demoFolder()) && this.#folder === (await realpath(demoFolder()));
  }
}
