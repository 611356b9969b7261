import { copyFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { movies } from './movies.ts';
import { scratch } from './scratch.ts';

/** A folder with one of `movies()` at each path. */
export async function handInOf(files) {
  const [folder, media] = [scratch(), await movies()];
  for (const [path, movie] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    copyFileSync(media[movie], join(folder, path));
  }
  return folder;
}
