import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import itemSchema from '../../schemas/item.schema.json' with { type: 'json' };
import { readTrack } from '../../src/main/lots/takes/tracks.ts';
import { readShot } from '../../src/main/media/clips/vector.ts';
import { viewOf } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';

/** As a Windows editor saves it, with every number in quotes. */
function save(path, value) {
  const text = JSON.stringify(value, (_, each) => (typeof each === 'number' ? `${each}` : each), 2);
  writeFileSync(path, `\ufeff${text.replaceAll('\n', '\r\n')}`);
  return path;
}

function lotWith(files) {
  const path = scratch(scratch());
  for (const [name, value] of Object.entries({ 'item.json': { title: 12, stage: 3 }, ...files }))
    save(join(path, name), value);
  return { path };
}

test('numbers in quotes are numbers, and text that looks like one stays text', async () => {
  const drawing = [
    [
      [0, 1.5],
      [-2, 3],
    ],
  ];
  const lot = lotWith({ '../sweatbox.json': { panel_size: 3 }, 'design.json': { word: null, drawing } });
  expect(await viewOf(lot)).toMatchObject({ title: '12', panel_size: 3, doodle: drawing, problems: [] });
  const shot = {
    W: 40,
    H: 20,
    fps: 12,
    z_ref: 4,
    planes: [
      { id: '1', z: 2 },
      { id: 'char', z: 1 },
    ],
    cast: { frames: [drawing] },
  };
  expect(await readShot(save(join(lot.path, 'shot.json'), shot))).toEqual(shot);
});

test.each([null, false, '', 'n/a', '1,5'])('%j is never read as a number', async (value) => {
  const { problems } = await viewOf(lotWith({ 'design.json': { drawing: [[[value], [1]]] } }));
  expect(problems).toEqual([expect.stringContaining('drawing.0.0.0 must be a number')]);
});

test('null in any field of an item is no value', async () => {
  const nulls = Object.fromEntries(Object.keys(itemSchema.properties).map((name) => [name, null]));
  expect(await viewOf(lotWith({ 'item.json': { ...nulls, id: 'owl' } }))).toMatchObject({
    title: 'owl',
    problems: [],
  });
});

test.each([null, false, '', 'n/a', '1,5'])('a pose with %j as a coordinate is refused', async (value) => {
  const pose = (y) => ({
    head: [1, 2],
    tail: null,
    knees: { 0: [3, 4] },
    hooves: [
      [5, 6],
      [7, y],
    ],
  });
  const read = (poses) => readTrack('poses', save(join(scratch(), 'poses.json'), poses), 2);
  expect(`${await read([pose(8), pose(8.5)])}`).toContain('"8.5"');
  await expect(read([pose(8), pose(value)])).rejects.toThrow('the point at 1.hooves.1: 1 must be a number');
});
