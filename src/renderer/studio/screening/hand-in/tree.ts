// A folder that was picked or dropped, with all that is under it.
import { Refusal } from '../../../../common/refusal.ts';
import { entriesIn, filesOf, isFolder, type Picked, type PickedFile } from '../../forms/picked.ts';

export function treeFromInput(list: FileList): Picked {
  const [folder = ''] = list[0]?.webkitRelativePath.split('/') ?? [];
  return treeOf(
    folder,
    [...list].map((file) => ({ path: file.webkitRelativePath.slice(folder.length + 1), file })),
  );
}

/** One folder is the hand-in. Several things are what it holds. */
export async function treeFromDrop({ items }: DataTransfer): Promise<Picked> {
  const dropped = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const [only] = dropped.length === 1 ? dropped : [];
  if (only && isFolder(only)) return treeOf(only.name, await filesOf(await entriesIn(only), Infinity));
  if (only && /\.(csv|zip)$/i.test(only.name)) {
    throw new Refusal('Drop a folder. Unpack a zip first; a spreadsheet goes in the folder, as shots.csv.');
  }
  return treeOf('hand-in', await filesOf(dropped, Infinity));
}

function treeOf(name: string, all: PickedFile[]): Picked {
  const files = all.filter(({ path }) => !/(^|\/)\./.test(path));
  if (files.length > 0) return { name, files, isFolder: true };
  throw new Refusal('That folder holds no file. Choose the one that the shots are in.');
}
