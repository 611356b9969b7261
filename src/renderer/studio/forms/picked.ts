// What the user chose, by picker or by drop, and sending it to the server.

import { type DragEvent, useState } from 'react';
import { isImageName, isMovieName } from '../../../common/media-formats.ts';
import { CEL_FOLDERS_DEEP, isSheetName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import {
  candidatesAmong,
  FRAME_FOLDERS_DEEP,
  groupSequences,
  isNumberedGroup,
  span,
} from '../../../common/sequences.ts';
import { sum } from '../../../common/statistics.ts';
import { inNaturalOrder } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { uploads } from '../client/index.ts';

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

const AT_ONCE = 4;

interface DropTarget {
  'data-dropping': boolean;
  onDragOver: (event: DragEvent) => void;
  onDragLeave: () => void;
  onDrop: (event: DragEvent) => void;
}

interface DropOptions {
  read?: (dropped: DataTransfer) => Promise<Picked>;
  wants?: (dropped: DataTransfer) => boolean;
}

export function pickedFile(file: File): Picked {
  return ofFiles([file]);
}

export function pickedFromInput(list: FileList): Picked {
  const [folder] = list[0]?.webkitRelativePath.split('/') ?? [];
  if (!folder) return ofFiles([...list]);
  const files = [...list].map((file) => ({ path: file.webkitRelativePath.slice(folder.length + 1), file }));
  return ofFolder(folder, files);
}

async function pickedFromDrop({ items, files }: DataTransfer): Promise<Picked> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folder = entries.find(isFolder);
  if (!folder) return ofFiles([...files]);
  const sheet = entries.find(({ name }) => isSheetName(name));
  if (sheet) return ofFolder(sheet.name, await filesOf(entries, CEL_FOLDERS_DEEP));
  if (entries.length > 1) throw new Refusal('Drop one folder of frames at a time.');
  const inner = await entriesIn(folder);
  const names = inner.map(({ name }) => name);
  const depth = names.some(isSheetName) ? CEL_FOLDERS_DEEP : hasSequence(names) ? 0 : FRAME_FOLDERS_DEEP;
  return ofFolder(folder.name, await filesOf(inner, depth));
}

/** As a packet names what it saves, and as a folder packet's answer is named. */
export function isVerdictName(name: string): boolean {
  return /\.txt$|^answer.*\.json$/i.test(name);
}

/** Whether a drop can be one take or one sound. Several movies cannot, nor can verdicts or a timeline. */
export function isForOneLot({ files }: DataTransfer): boolean {
  const names = [...files].map(({ name }) => name);
  return (
    names.filter(isMovieName).length < 2 &&
    !names.every((name) => isVerdictName(name) || /\.otio$/i.test(name))
  );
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

/** Of the folders within, only a sheet's cels are wanted, or their frames where it has none itself. */
function ofFolder(name: string, all: PickedFile[]): Picked {
  const deepest = sheetIn({ files: all }) ? CEL_FOLDERS_DEEP : 0;
  const files = all.filter(({ path }) => depthOf(path) <= (isImageName(path) ? deepest : 0));
  const inner = sheetIn({ files }) || hasSequence(files.map(({ path }) => path)) ? [] : sequencesBelow(all);
  const [first] = inner;
  if (first)
    return { name, files: first[1], isFolder: true, choices: inner.length > 1 ? new Map(inner) : undefined };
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

function hasSequence(names: string[]): boolean {
  const images = names.filter((name) => isImageName(name) && !name.startsWith('.'));
  return candidatesAmong(groupSequences(images)).some(isNumberedGroup);
}

/** None where a sheet lies below, since its layers are no takes. */
function sequencesBelow(all: PickedFile[]): [string, PickedFile[]][] {
  const visible = all.filter(({ path }) => !/(^|\/)\./.test(path) && depthOf(path) <= FRAME_FOLDERS_DEEP);
  if (visible.some(({ path }) => isSheetName(path))) return [];
  const images = visible.filter(({ path }) => isImageName(path) && depthOf(path) > 0);
  return [...Map.groupBy(images, ({ path }) => path.replace(/[^/]+$/, ''))]
    .sort(([a], [b]) => inNaturalOrder(a, b))
    .flatMap(([folder, files]) => {
      const byName = new Map(files.map((each) => [each.file.name, each]));
      return candidatesAmong(groupSequences([...byName.keys()]))
        .filter((group) => group.length > 1)
        .map((group): [string, PickedFile[]] => [
          folder + span(group),
          group.map(({ name }) => byName.get(name) as PickedFile),
        ]);
    });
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

/** Sends what was picked to the main process, and returns the batch by which a request can name it. */
export async function upload({ name, files, isFolder }: Picked, { signal, report }: Work): Promise<string> {
  const batch = crypto.randomUUID();
  const urlOf = (path: string): URL =>
    uploads[':batch'][':name{.+}'].$url({
      param: { batch, name: encodeURIComponent(isFolder ? `${name}/${path}` : path) },
    });
  const total = sum(files.map(({ file }) => file.size));
  let done = 0;
  const advance = (bytes: number): void => {
    done += bytes;
    report?.({ label: `Reading ${name}`, done, total });
  };
  const queue = files.values();
  const lane = async (): Promise<void> => {
    for (const { path, file } of queue) await put(urlOf(path), file, advance, signal);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return batch;
}

/** Uploads each thing that was picked, and gives its batch under the same key. */
export async function uploadAll<Key extends string>(
  picks: Partial<Record<Key, Picked>>,
  work: Work,
): Promise<Partial<Record<Key, string>>> {
  const batches: Partial<Record<Key, string>> = {};
  for (const [key, picked] of Object.entries(picks) as [Key, Picked | undefined][]) {
    if (picked) batches[key] = await upload(picked, work);
  }
  return batches;
}

/** XMLHttpRequest, since fetch cannot tell how much of a long movie has gone. */
function put(url: URL, file: File, advance: (bytes: number) => void, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const abort = (): void => request.abort();
    let sent = 0;
    request.upload.onprogress = ({ loaded }) => {
      advance(loaded - sent);
      sent = loaded;
    };
    request.onloadend = () => {
      signal?.removeEventListener('abort', abort);
      if (request.status === 204) resolve();
      else reject(new Error(request.response?.error ?? `${file.name} could not be read. Choose it again.`));
    };
    signal?.addEventListener('abort', abort);
    request.responseType = 'json';
    request.open('PUT', url);
    request.send(file);
  });
}

/** Props that make an element take dropped media. The innermost target wins, unless it does not want them. */
export function useDrop(
  onPick: (picked: Picked) => void,
  onRefuse: (message: string) => void,
  { read = pickedFromDrop, wants = () => true }: DropOptions = {},
): DropTarget {
  const [isOver, setOver] = useState(false);
  const claim = (event: DragEvent): boolean => {
    if (!event.dataTransfer.types.includes('Files')) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  };
  return {
    'data-dropping': isOver,
    onDragOver: (event) => setOver(claim(event)),
    onDragLeave: () => setOver(false),
    onDrop: (event) => {
      setOver(false);
      if (wants(event.dataTransfer) && claim(event))
        read(event.dataTransfer).then(onPick, (error: Error) => onRefuse(error.message));
    },
  };
}
