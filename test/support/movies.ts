import { join } from 'node:path';
import { numberedMovie } from './numbered.ts';
import { scratch } from './scratch.ts';

export const TAGS = { old: 1, new: 2, third: 3, source: 4 };

let made;

/** Half a second of numbered frames for each of TAGS. */
export function movies() {
  made ??= makeMovies(scratch());
  return made;
}

async function makeMovies(folder) {
  const paths = {};
  for (const [name, tag] of Object.entries(TAGS)) {
    paths[name] = await numberedMovie(join(folder, `${name}.mp4`), { frames: 12, tag });
  }
  return paths;
}
