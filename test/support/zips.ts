import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';

/** Writes a zip of these bytes, by name. */
export async function zipOf(path, files, options = {}) {
  const zip = new yazl.ZipFile();
  for (const [name, bytes] of Object.entries(files)) zip.addBuffer(Buffer.from(bytes), name, options);
  zip.end();
  writeFileSync(path, await buffer(zip.outputStream));
  return path;
}

/** A folder's files as `zipOf` takes them, each name after `prefix`. */
export const filesIn = (folder, prefix = '') =>
  Object.fromEntries(readdirSync(folder).map((name) => [prefix + name, readFileSync(join(folder, name))]));
