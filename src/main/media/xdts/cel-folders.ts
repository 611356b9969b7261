// A sheet names no files, so each layer's are looked for around it.
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import { isImageName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { CEL_FOLDERS_DEEP, isSheetName } from '../../../common/sheets.ts';
import { counted } from '../../../common/words.ts';
import { hasCode } from '../../system/errors.ts';
import { folded, isNamedFor, isNumbered } from './cel-names.ts';
import type { Layer } from './sheet.ts';

const MAX_FOLDERS = 2000;

interface Listing {
  images: string[];
  folders: string[];
  sheets: string[];
}

export class CelFolders {
  readonly #sheet: string;
  readonly #listings = new Map<string, Listing>();

  constructor(sheet: string) {
    this.#sheet = sheet;
  }

  /** The nearest to the sheet: all in a folder of the layer's name, and loose ones that are named after it. */
  async filesOf(layer: Layer): Promise<string[]> {
    const isLoose = isNamedFor(layer);
    let places = await this.#beside();
    for (let depth = 0; depth < CEL_FOLDERS_DEEP; depth++) {
      const { images, folders, sheets } = await this.#list(places);
      const own = await this.#list(named(folders, layer.name));
      const files = new Set([...own.images, ...images.filter(isLoose)]);
      if (files.size > 0) return [...files];
      places = await this.#unclaimed(folders, sheets);
    }
    return [];
  }

  /** Files such as 1.png, which say nothing of their layer. */
  async bareNumbers(): Promise<string[]> {
    const beside = await this.#beside();
    const { folders } = await this.#list(beside);
    return (await this.#list([...beside, ...named(folders, 'cels')])).images.filter(isNumbered);
  }

  /** The sheet's folder, and one there that is named as the sheet is. */
  async #beside(): Promise<string[]> {
    const folder = dirname(this.#sheet);
    return [folder, ...named((await this.#list([folder])).folders, parse(this.#sheet).name)];
  }

  /** Every cut has a layer A. A folder that has a sheet of its own, in it or named as it is, is another cut's. */
  async #unclaimed(folders: string[], sheets: string[]): Promise<string[]> {
    const others = sheets.filter((sheet) => basename(sheet) !== basename(this.#sheet));
    const claimed = new Set(others.flatMap((sheet) => named(folders, parse(sheet).name)));
    for (const sheet of (await this.#list(folders)).sheets)
      if (basename(sheet) !== basename(this.#sheet)) claimed.add(dirname(sheet));
    return folders.filter((folder) => !claimed.has(folder));
  }

  async #list(folders: string[]): Promise<Listing> {
    const listings: Listing[] = [];
    for (const folder of folders) {
      const listing = this.#listings.get(folder) ?? (await list(folder));
      listings.push(listing);
      if (this.#listings.set(folder, listing).size <= MAX_FOLDERS) continue;
      throw new Refusal(
        `${this.#sheet} has more than ${counted(MAX_FOLDERS, 'folder')} around it. Put it and its cels in a folder of their own.`,
      );
    }
    return {
      images: listings.flatMap(({ images }) => images),
      folders: listings.flatMap(({ folders }) => folders),
      sheets: listings.flatMap(({ sheets }) => sheets),
    };
  }
}

function named(folders: string[], name: string): string[] {
  return folders.filter((folder) => folded(basename(folder)) === folded(name));
}

async function list(folder: string): Promise<Listing> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (hasCode(error, 'EACCES', 'EPERM')) return [];
    throw error;
  });
  const paths = (keep: (entry: (typeof entries)[number]) => boolean): string[] =>
    entries
      .filter((entry) => !entry.name.startsWith('.') && keep(entry))
      .map(({ name }) => join(folder, name));
  return {
    images: paths((entry) => !entry.isDirectory() && isImageName(entry.name)),
    folders: paths((entry) => entry.isDirectory()),
    sheets: paths((entry) => isSheetName(entry.name)),
  };
}
