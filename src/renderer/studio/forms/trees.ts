// A folder that was picked or dropped, with all that is under it.
import { entriesIn, filesOf, isFolder, type Picked, type PickedFile } from './picked.ts';

export function treeFromInput(list: FileList): Picked {
  const [folder = ''] = list[0]?.webkitRelativePath.split('/') ?? [];
  return withoutHidden(
    folder,
    [...list].map((file) => ({ path: file.webkitRelativePath.slice(folder.length + 1), file })),
  );
}

export function treeFromDrop({ items, files }: DataTransfer): Promise<Picked> {
  return treeOf(
    [...items].flatMap((item) => item.webkitGetAsEntry() ?? []),
    [...files],
  );
}

/** One folder is the tree. Several things are what it holds, and it then has no name. */
export async function treeOf(entries: FileSystemEntry[], files: File[]): Promise<Picked> {
  const folder = entries.find(isFolder);
  if (!folder)
    return withoutHidden(
      '',
      files.map((file) => ({ path: file.name, file })),
    );
  return entries.length === 1
    ? withoutHidden(folder.name, await filesOf(await entriesIn(folder), Infinity))
    : withoutHidden('', await filesOf(entries, Infinity));
}

function withoutHidden(name: string, all: PickedFile[]): Picked {
  return { name, files: all.filter(({ path }) => !/(^|\/)\./.test(path)), isFolder: true };
}
