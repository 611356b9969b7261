import { readdir } from 'node:fs/promises';
import { basename, dirname, join, parse, relative } from 'node:path';
import { IMAGE_FORMATS, isImageName, isWorkingFile } from '../../../common/media-formats.ts';
import { CEL_FOLDERS_DEEP, isSheetName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted, firstFew, inNaturalOrder, listed } from '../../../common/words.ts';
import { hasCode } from '../../system/index.ts';
import { celsOf, type SheetLayer } from './sheet.ts';

export interface FoundLayer extends SheetLayer {
  /** The path of each cel, by its name on the sheet. */
  paths: Map<string, string>;
  /** The layer's files that the sheet never shows. */
  spares: string[];
}

const MAX_FOLDERS = 2000;

interface Listing {
  images: string[];
  folders: string[];
  sheets: string[];
}

const NUMBERED = /^\d+[a-z]?$/;
const AROUND_A_NUMBER = /^(.*?)(\d+[a-z]?)([\s._-]\D*)?$/;

/** Refuses a cel that has no file, or more than one. */
export async function findCels(sheet: string, layers: SheetLayer[]): Promise<FoundLayer[]> {
  const folders = new CelFolders(sheet);
  const found: FoundLayer[] = [];
  for (const layer of layers) {
    const own = await folders.filesOf(layer);
    const files = own.length === 0 && layers.length === 1 ? await folders.bareNumbers() : own;
    const paths = pathsOf(sheet, layer, files.sort(inNaturalOrder));
    const shown = new Set(paths.values());
    found.push({ ...layer, paths, spares: files.filter((file) => !shown.has(file)) });
  }
  refuseShared(sheet, found);
  return found;
}

/** Layers that may be showing the wrong drawings, though each cel has a file. */
export function celDoubts(sheet: string, layers: FoundLayer[]): string[] {
  const folderOf = ({ paths }: FoundLayer): string => dirname([...paths.values()][0] as string);
  const homeOf = (layer: FoundLayer): string =>
    folded(basename(folderOf(layer))) === folded(layer.name) ? dirname(folderOf(layer)) : folderOf(layer);
  const places = layers.map((layer) => `"${layer.name}" in ${fromSheet(sheet, folderOf(layer)) || '.'}/`);
  const twins = [...Map.groupBy(layers, ({ name }) => folded(name)).values()].flatMap(
    ([, twin]) => twin ?? [],
  );
  return [
    ...(new Set(layers.map(homeOf)).size > 1
      ? [`The layers' cels lie apart: ${listed(new Set(places))}. Check that they belong together.`]
      : []),
    ...twins.map(
      ({ name }) =>
        `More than one layer is named "${name}", so they share its cels. If theirs differ, rename one.`,
    ),
  ];
}

export function fromSheet(sheet: string, file: string): string {
  return relative(dirname(sheet), file);
}

function pathsOf(sheet: string, layer: SheetLayer, files: string[]): Map<string, string> {
  const names = (some: string[]): string => firstFew(some.map((file) => fromSheet(sheet, file)));
  if (files.length === 0) {
    throw new Refusal(
      `${sheet}: layer "${layer.name}" has no file for ${describe(celsOf(layer))}. ` +
        `Export its cels as ${IMAGE_FORMATS} into a folder named "${layer.name}" beside the sheet, and give both.`,
    );
  }
  const matches = [...matchCels(layer, files)];
  const missing = matches.filter(([, paths]) => paths.length === 0).map(([cel]) => cel);
  if (missing.length > 0) {
    throw new Refusal(
      `${sheet}: layer "${layer.name}" has no file for ${describe(missing)}. ` +
        `It has ${names(files)}. Export the cels again, named as on the sheet.`,
    );
  }
  const [cel, rivals] = matches.find(([, paths]) => paths.length > 1) ?? [];
  if (!rivals) return new Map(matches.map(([each, [path]]) => [each, path as string]));
  throw new Refusal(
    `${sheet}: cel "${cel}" of layer "${layer.name}" has ${rivals.length} files: ${names(rivals)}. Keep only the one you mean.`,
  );
}

/** Columns of one name share their cels, as they do in OpenToonz. */
function refuseShared(sheet: string, layers: FoundLayer[]): void {
  const owners = new Map<string, string>();
  for (const { name, paths } of layers) {
    for (const path of paths.values()) {
      const owner = owners.get(path) ?? name;
      owners.set(path, owner);
      if (folded(owner) === folded(name)) continue;
      throw new Refusal(
        `${sheet}: ${fromSheet(sheet, path)} could be a cel of layer "${owner}" or of "${name}". Give each layer a folder of its name.`,
      );
    }
  }
}

function describe(cels: string[]): string {
  return `${cels.length > 1 ? 'cels' : 'cel'} ${firstFew(cels.map((cel) => `"${cel}"`))}`;
}

/** A sheet names no files, so each layer's are looked for around it. */
class CelFolders {
  readonly #sheet: string;
  readonly #listings = new Map<string, Listing>();

  constructor(sheet: string) {
    this.#sheet = sheet;
  }

  /** The nearest to the sheet: all in a folder of the layer's name, and loose ones that are named after it. */
  async filesOf(layer: SheetLayer): Promise<string[]> {
    const isLoose = isNamedFor(layer);
    let working: string[] = [];
    let places = await this.#beside();
    for (let depth = 0; depth < CEL_FOLDERS_DEEP; depth++) {
      const { images, folders, sheets } = await this.#list(places);
      const own = await this.#list(named(folders, layer.name));
      const files = [...new Set([...own.images, ...images.filter(isLoose)])];
      const exported = files.filter((file) => !isWorkingFile(file));
      if (exported.length > 0) return exported;
      if (working.length === 0) working = files;
      places = await this.#unclaimed(folders, sheets);
    }
    return working;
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

// Which file's name stands for which cel of a layer.

/** The same for names that differ in letter case, in width or in how accents are stored. */
function folded(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

function isNumbered(file: string): boolean {
  return NUMBERED.test(stemOf(file));
}

/** For a file outside the layer's own folder: is it named after the layer, or after one of its cels that has a word for a name? */
function isNamedFor(layer: SheetLayer): (file: string) => boolean {
  const cels = new Set(celsOf(layer).map((cel) => plain(folded(cel), layer)));
  return (file) => {
    const stem = stemOf(file);
    const rest = afterLayer(stem, layer);
    if (rest === '' || (rest !== null && NUMBERED.test(rest))) return true;
    return cels.has(plain(stem, layer)) && (rest !== null || !NUMBERED.test(stem));
  };
}

/** The files, among those of a layer, that each of its cels could be. */
function matchCels(layer: SheetLayer, files: string[]): Map<string, string[]> {
  const cels = celsOf(layer);
  const spelt = new Set(cels.map(folded));
  const byName = Map.groupBy(files, (file) => plain(stemOf(file), layer));
  const isDirect = cels.some((cel) => byName.has(plain(folded(cel), layer)));
  const index = isDirect ? byName : byNumber(files);
  const matches = (cel: string): string[] => {
    // Where a sheet has both "1" and "001", 001.png is the second's alone.
    const isAnothers = (file: string): boolean => stemOf(file) !== folded(cel) && spelt.has(stemOf(file));
    const found = index.get(plain(folded(cel), layer))?.filter((file) => !isAnothers(file));
    // A layer of one drawing, such as a background, is often just BG.png.
    return found ?? (cels.length === 1 ? files.filter((file) => stemOf(file) === folded(layer.name)) : []);
  };
  return new Map(cels.map((cel) => [cel, matches(cel)]));
}

/** Clip Studio can put any words round a cel's number. They are passed over if every file has the same. */
function byNumber(files: string[]): Map<string, string[]> {
  const parts = (file: string): string[] => AROUND_A_NUMBER.exec(stemOf(file)) ?? [];
  const numbered = files.filter((file) => parts(file).length > 0);
  const wordings = new Set(numbered.map((file) => `${parts(file)[1]}/${parts(file)[3]}`));
  return Map.groupBy(wordings.size === 1 ? numbered : [], (file) => unpadded(parts(file)[2] as string));
}

/** "1a" for "a_0001a" in layer A. */
function plain(name: string, layer: SheetLayer): string {
  return unpadded(afterLayer(name, layer) || name);
}

function afterLayer(name: string, layer: SheetLayer): string | null {
  const prefix = folded(layer.name);
  if (!name.startsWith(prefix)) return null;
  const rest = name.slice(prefix.length);
  // In a layer named "1", "12" is cel 12, and only "1_2" or "10002" is cel 2.
  if (/\d$/.test(prefix) && /^\d{1,3}(?!\d)/.test(rest)) return null;
  return rest.replace(/^[\s._-]+/, '');
}

function unpadded(name: string): string {
  return name.replace(/(?<!\d)0+(?=\d)/g, '');
}

function stemOf(file: string): string {
  return folded(parse(file).name);
}
