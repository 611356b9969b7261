import { basename, dirname, relative } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { firstFew, inNaturalOrder, listed } from '../../../common/words.ts';
import { IMAGE_FORMATS } from '../clips/images.ts';
import { CelFolders } from './cel-folders.ts';
import { folded, matchCels } from './cel-names.ts';
import { celsOf, type Layer } from './sheet.ts';

export interface FoundLayer extends Layer {
  /** The path of each cel, by its name on the sheet. */
  paths: Map<string, string>;
  /** The layer's files that the sheet never shows. */
  spares: string[];
}

/** Refuses a cel that has no file, or more than one. */
export async function findCels(sheet: string, layers: Layer[]): Promise<FoundLayer[]> {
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
export function doubtsAbout(sheet: string, layers: FoundLayer[]): string[] {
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

function pathsOf(sheet: string, layer: Layer, files: string[]): Map<string, string> {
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
