// One thing that the user chose, by picker or by drop: a file, a folder of frames, or a sheet with its cels.
import { isImageName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { candidatesAmong, groupSequences, span } from '../../../common/sequences.ts';
import { CEL_FOLDERS_DEEP, isSheetName } from '../../../common/sheets.ts';

export interface PickedFile {
  /** Within the folder, with slashes. */
  path: string;
  file: File;
}

export interface Picked {
  name: string;
  files: PickedFile[];
  isFolder: boolean;
  /** Where a folder holds several sequences or sheets, the files to send for each, by what it is called. */
  choices?: Map<string, PickedFile[]>;
  chosen?: string;
}

export function pickedFromInput(list: FileList): Picked {
  const [folder] = list[0]?.webkitRelativePath.split('/') ?? [];
  if (!folder) return ofFiles([...list]);
  const files = [...list].map((file) => ({ path: file.webkitRelativePath.slice(folder.length + 1), file }));
  return ofFolder(folder, files);
}

export async function pickedFromDrop({ items, files }: DataTransfer): Promise<Picked> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folder = entries.find(isFolder);
  if (!folder) return ofFiles([...files]);
  const sheet = entries.find(({ name }) => isSheetName(name));
  if (sheet) return ofFolder(sheet.name, await filesOf(entries, CEL_FOLDERS_DEEP));
  if (entries.length > 1) throw new Refusal('Drop one folder of frames at a time.');
  const inner = await entriesIn(folder);
  const depth = inner.some(({ name }) => isSheetName(name)) ? CEL_FOLDERS_DEEP : 0;
  return ofFolder(folder.name, await filesOf(inner, depth));
}

export function sheetIn({ files }: Pick<Picked, 'files'>): string | undefined {
  return files.find(({ path }) => depthOf(path) === 0 && isSheetName(path))?.path;
}

function ofFiles(given: File[]): Picked {
  const files = given.map((file) => ({ path: file.name, file }));
  const [first] = given;
  if (!first) throw new Refusal('That holds no file. Choose a movie, a GIF or a folder of numbered images.');
  const sheet = sheetIn({ files });
  if (files.length > 1)
    return ofFolder(sheet ?? (first.name.replace(/[\s._-]*\d*\.\w+$/, '') || 'frames'), files);
  if (sheet)
    throw new Refusal(`${sheet} has no pictures of its own. Choose the folder that holds it and its cels.`);
  return { name: first.name, files, isFolder: false };
}

/** Of the folders within, only a sheet's cels are wanted. */
function ofFolder(name: string, all: PickedFile[]): Picked {
  const deepest = sheetIn({ files: all }) ? CEL_FOLDERS_DEEP : 0;
  const files = all.filter(({ path }) => depthOf(path) <= (isImageName(path) ? deepest : 0));
  if (files.length > 0) return { name, files, isFolder: true, choices: choicesAmong(files) };
  throw new Refusal(`"${name}" has no files of its own. Choose the folder that the frames are in.`);
}

/** A page cannot send one file and have its neighbours found, so the choice is made here. */
function choicesAmong(files: PickedFile[]): Picked['choices'] {
  const byName = new Map(files.map((each) => [each.path, each]));
  const names = [...byName.keys()].filter((path) => depthOf(path) === 0 && !path.startsWith('.')).sort();
  const sheets = names.filter(isSheetName);
  const choices: [string, PickedFile[]][] =
    sheets.length > 0
      ? sheets.map((sheet) => [sheet, files.filter(({ path }) => path === sheet || !isSheetName(path))])
      : candidatesAmong(groupSequences(names.filter(isImageName))).map((group) => [
          span(group),
          group.map(({ name }) => byName.get(name) as PickedFile),
        ]);
  return choices.length > 1 ? new Map(choices) : undefined;
}

function depthOf(path: string): number {
  return path.split('/').length - 1;
}

export function isFolder(entry: FileSystemEntry): entry is FileSystemDirectoryEntry {
  return entry.isDirectory;
}

export async function filesOf(
  entries: FileSystemEntry[],
  depth: number,
  above: string = '',
): Promise<PickedFile[]> {
  const read = async (entry: FileSystemEntry): Promise<PickedFile[]> => {
    const path = above + entry.name;
    if (isFolder(entry)) return depth > 0 ? filesOf(await entriesIn(entry), depth - 1, `${path}/`) : [];
    return [
      { path, file: await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)) },
    ];
  };
  return (await Promise.all(entries.map(read))).flat();
}

export async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const all: FileSystemEntry[] = [];
  // A browser hands over a folder's entries a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (entries.length === 0) return all;
    all.push(...entries);
  }
}
