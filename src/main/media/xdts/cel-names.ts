// Which file's name stands for which cel of a layer.
import { parse } from 'node:path';
import { celsOf, type Layer } from './sheet.ts';

const NUMBERED = /^\d+[a-z]?$/;
const AROUND_A_NUMBER = /^(.*?)(\d+[a-z]?)([\s._-]\D*)?$/;

/** The same for names that differ in letter case, in width or in how accents are stored. */
export function folded(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

export function isNumbered(file: string): boolean {
  return NUMBERED.test(stemOf(file));
}

/** For a file outside the layer's own folder: is it named after the layer, or after one of its cels that has a word for a name? */
export function isNamedFor(layer: Layer): (file: string) => boolean {
  const cels = new Set(celsOf(layer).map((cel) => plain(folded(cel), layer)));
  return (file) => {
    const stem = stemOf(file);
    const rest = afterLayer(stem, layer);
    if (rest === '' || (rest !== null && NUMBERED.test(rest))) return true;
    return cels.has(plain(stem, layer)) && (rest !== null || !NUMBERED.test(stem));
  };
}

/** The files, among those of a layer, that each of its cels could be. */
export function matchCels(layer: Layer, files: string[]): Map<string, string[]> {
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
function plain(name: string, layer: Layer): string {
  return unpadded(afterLayer(name, layer) || name);
}

function afterLayer(name: string, layer: Layer): string | null {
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
