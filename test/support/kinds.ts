// A lot that every kind of round can be opened on, and critics for each kind.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { movies } from './movies.ts';
import { scratch } from './scratch.ts';

export const KEYS = [2, 5, 9];
export const DOODLE = [
  [
    [0, 60, 120, 255],
    [200, 40, 200, 90],
  ],
];

let original;

/** A new copy of a lot with footage, a doodle, a first take "old" with keys, and "new" with none. */
export async function keyedLot() {
  original ??= makeLot();
  const lot = await original;
  const path = join(scratch(), 'camel walk');
  cpSync(lot.path, path, { recursive: true });
  return { ...lot, path };
}

async function makeLot() {
  const [media, folder] = [await movies(), scratch()];
  const design = join(folder, 'doodle.json');
  writeFileSync(design, JSON.stringify({ word: 'camel', drawing: DOODLE }));
  const { lot } = await createLot(join(folder, 'camel walk'), { source: media.source, design });
  await addTake(lot, { name: 'old', media: media.old, author: 'Author A', keys: KEYS });
  await addTake(lot, { name: 'new', media: media.new, author: 'Author B', parent: 'old' });
  return lot;
}

/** An opinion for a kind that asks nothing of each side. */
export const saying = (answers, rest = {}) => ({ sides: {}, answers, ...rest });
