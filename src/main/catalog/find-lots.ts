import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { inNaturalOrder } from '../../common/words.ts';
import { ITEM_FILE, isLoneRecord } from '../lots/lot.ts';
import { BAG_DECLARATION, PAYLOAD, refuseFileForFolder } from '../system/bags.ts';
import { hasCode } from '../system/errors.ts';

/** Deep enough for FOLDER/shots/LOT, and no deeper, so that opening a home folder stays quick. */
const DEEPEST = 2;

/** The paths of the lots in a folder, or the folder alone if it is one. Links are not followed. */
export async function findLots(folder: string, depth: number = 0): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (depth > 0 && hasCode(error, 'EACCES', 'EPERM', 'ENOENT')) return [];
    refuseFileForFolder(folder);
    throw error;
  });
  if (entries.some(({ name }) => name === ITEM_FILE)) return [folder];
  // An archive's lots are listed, however deep, only when it is the folder that was asked for.
  if (entries.some(({ name }) => name === BAG_DECLARATION)) {
    const hasPayload = entries.some((entry) => entry.name === PAYLOAD && entry.isDirectory());
    return depth === 0 && hasPayload ? findLots(join(folder, PAYLOAD), -Infinity) : [];
  }
  const visible = entries.filter(({ name }) => !name.startsWith('.'));
  const records = visible
    .flatMap((entry) => (entry.isFile() ? join(folder, entry.name) : []))
    .filter(isLoneRecord);
  const inner = depth < DEEPEST ? visible.filter((entry) => entry.isDirectory()) : [];
  const found = await Promise.all(inner.map(({ name }) => findLots(join(folder, name), depth + 1)));
  return [...records, ...found.flat()].sort(inNaturalOrder);
}
