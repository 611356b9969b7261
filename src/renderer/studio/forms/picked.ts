// One thing that the user chose, by picker or by drop: a file, or a folder of frames.
import { Refusal } from '../../../common/refusal.ts';

export interface Picked {
  name: string;
  files: File[];
  isFolder: boolean;
}

export function pickedFromInput(list: FileList): Picked {
  const files = [...list];
  const [folder] = files[0]?.webkitRelativePath.split('/') ?? [];
  if (!folder) return ofFiles(files);
  return ofFolder(
    folder,
    files.filter((file) => file.webkitRelativePath === `${folder}/${file.name}`),
  );
}

export async function pickedFromDrop({ items, files }: DataTransfer): Promise<Picked> {
  const [folder, ...more] = [...items].map((item) => item.webkitGetAsEntry()).filter(isFolder);
  if (!folder) return ofFiles([...files]);
  if (more.length > 0 || files.length > 1) throw new Refusal('Drop one folder of frames at a time.');
  return ofFolder(folder.name, await filesIn(folder));
}

function ofFiles(files: File[]): Picked {
  const [first] = files;
  if (!first) throw new Refusal('That holds no file. Choose a movie, a GIF or a folder of numbered images.');
  if (files.length === 1) return { name: first.name, files, isFolder: false };
  return ofFolder(first.name.replace(/[\s._-]*\d*\.\w+$/, '') || 'frames', files);
}

function ofFolder(name: string, files: File[]): Picked {
  if (files.length > 0) return { name, files, isFolder: true };
  throw new Refusal(`"${name}" has no files of its own. Choose the folder that the frames are in.`);
}

function isFolder(entry: FileSystemEntry | null): entry is FileSystemDirectoryEntry {
  return entry?.isDirectory ?? false;
}

async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const reader = folder.createReader();
  const files: Promise<File>[] = [];
  // A browser hands over a folder's entries a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (entries.length === 0) return Promise.all(files);
    for (const entry of entries.filter(({ isFile }) => isFile) as FileSystemFileEntry[]) {
      files.push(new Promise((done, fail) => entry.file(done, fail)));
    }
  }
}
