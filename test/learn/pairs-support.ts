import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'vitest';
import { exportPairs } from '../../src/main/learn/pairs/export.ts';
import { scratch } from '../support/scratch.ts';

const SCHEMAS = {
  'episodes.jsonl': 'episode',
  'warm-start.jsonl': 'episode',
  'pairs-human.jsonl': 'preference-pair',
  'pairs-model.jsonl': 'preference-pair',
};
const validators = new Map();

export const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

export const leftOut = ({ left_out }) =>
  Object.fromEntries(left_out.map(({ reason, count }) => [reason, count]));

/** Exports, and holds every export to its own schemas and its card to its files. */
export async function exported(folder, choice) {
  const { path } = await exportPairs(folder, join(scratch(), 'out'), choice);
  const files = filesIn(path);
  const valid = (schema, value) => {
    const text = files[`${schema}.schema.json`];
    if (!validators.has(text))
      validators.set(text, new Ajv2020({ allowUnionTypes: true }).compile(JSON.parse(text)));
    validators.get(text)(value);
    expect(validators.get(text).errors).toBeNull();
    return value;
  };
  const [episodes, warm, human, model] = Object.entries(SCHEMAS).map(([name, schema]) =>
    files[name]
      .split('\n')
      .slice(0, -1)
      .map((line) => valid(schema, JSON.parse(line))),
  );
  const card = valid('data-card', JSON.parse(files['card.json']));
  for (const [tally, rows] of [
    [card.episodes, episodes],
    [card.pairs, [...human, ...model]],
    [card.warm_start, warm],
  ]) {
    expect(tally.left_out.reduce((total, { count }) => total + count, rows.length)).toBe(tally.found);
    expect(tally.exported).toBe(rows.length);
    expect(tally.train + tally.held_out).toBe(card.split.is_possible ? rows.length : 0);
  }
  return { files, card, episodes, warm, human, model };
}

/** A new folder with a copy of the lot under each name. */
export function copies(lot, ...names) {
  const folder = scratch();
  for (const name of names) cpSync(lot.path, join(folder, name), { recursive: true });
  return folder;
}

export function edit(path, change) {
  chmodSync(path, 0o644);
  writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');
}

export const editJson = (path, fields) =>
  edit(path, (text) => JSON.stringify({ ...JSON.parse(text), ...fields }));
