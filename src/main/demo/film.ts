// The demo as a small film. Its walks are in blind rounds, so it has shots of its own that can be noted and approved.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { FILM_FILE } from '../../common/names.ts';
import type { Work } from '../../common/work.ts';
import { replaceFilm } from '../film/index.ts';
import { addTake, createLot, decideTake, type Lot } from '../lots/index.ts';
import { addNote } from '../notes/index.ts';
import { cachePath, runInWorker } from '../system/index.ts';
import { DEMO_AUTHOR } from './shots.ts';

const SUNRISE = 'sc4-sunrise';
const BALL = 'sc5-ball';
const SUNSET = 'sc6-sunset';

export function hasFilm(folder: string): boolean {
  return existsSync(join(folder, FILM_FILE));
}

/** `walks` are the paths of the other lots, drawn or not. The order is written last, and so marks it as whole. */
export async function makeFilm(folder: string, walks: string[], work: Work): Promise<void> {
  const easel = cachePath('easel', 'film');
  const lotOf = async (name: string, title: string): Promise<Lot> =>
    (await createLot(join(folder, name), { title, synthetic: true }, work)).lot;
  const [author, by] = [DEMO_AUTHOR, DEMO_AUTHOR];
  try {
    const drawn = await runInWorker('demo-film', easel, work.signal);
    const sunrise = await lotOf(SUNRISE, 'The sun comes up');
    await addTake(sunrise, { name: 'on-twos', media: drawn.sunrise, fps: '12/1', author }, work);
    await decideTake(sunrise, { take: 'on-twos', decision: 'approved', by }, work);
    const ball = await lotOf(BALL, 'A ball bounces after them');
    await addTake(ball, { name: 'stiff', media: drawn.stiff, author }, work);
    const text = 'The ball stays round as it lands. Squash it.';
    await addNote(ball, { take: 'stiff', frames: { first: 9, last: 9 }, text, by }, work);
    await addTake(ball, { name: 'squashed', media: drawn.squashed, parent: 'stiff', author }, work);
    await lotOf(SUNSET, 'The sun goes down');
  } finally {
    await rm(easel, { recursive: true, force: true });
  }
  const shots = [SUNRISE, ...walks.map((path) => basename(path)), BALL, SUNSET].map((lot) => ({ lot }));
  await replaceFilm(folder, async () => ({ format_version: 1, shots }));
}
