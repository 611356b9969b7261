import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawingsOf, exposureRows, timingOf } from '../../src/common/drawings.ts';
import { freeName } from '../../src/common/names.ts';
import { ghostsOf } from '../../src/renderer/player/view/paint.ts';
import { layOutLanes } from '../../src/renderer/studio/history/lanes.ts';
import { upTo } from '../support/numbered.ts';

const entriesOf = (parents) =>
  parents.map((parent, index) => ({ id: `${index}`, parent: parent < 0 ? null : `${parent}` }));

test('a straight chain keeps one lane, and a branch takes another', () => {
  expect(layOutLanes(entriesOf([-1, 0, 1, 0, 2, 3, -1])).map(({ lane }) => lane)).toEqual([
    0, 0, 0, 1, 0, 1, 0,
  ]);
});

test('no line of the graph runs through another entry', async () => {
  const forests = fc
    .array(fc.nat(), { size: 'medium' })
    .map((picks) => picks.map((pick, index) => (pick % (index + 1)) - 1));
  await fc.assert(
    fc.property(forests, (parents) => {
      const nodes = layOutLanes(entriesOf(parents));
      for (const [index, { lane, parent }] of nodes.entries()) {
        expect(parent ?? -1).toBe(parents[index]);
        expect(nodes.slice((parent ?? index) + 1, index).map((node) => node.lane)).not.toContain(lane);
      }
    }),
  );
});

test('an untouched sheet is the take, and any holds give each drawing that many frames, in order', async () => {
  const sheets = fc.array(fc.record({ length: fc.integer({ min: 1, max: 4 }), hold: fc.nat(5) }), {
    minLength: 1,
  });
  await fc.assert(
    fc.property(sheets, (sheet) => {
      const shown = sheet.flatMap(({ length }, drawing) => Array(length).fill(drawing));
      const changes = sheet.map((_, drawing) => shown.indexOf(drawing));
      const drawings = drawingsOf(changes, shown.length);
      expect(timingOf(drawings)).toEqual(upTo(shown.length));
      const rows = exposureRows(drawings.map((each, index) => ({ ...each, hold: sheet[index].hold })));
      expect(rows.map(({ frame }) => shown[frame])).toEqual(
        sheet.flatMap(({ hold }, drawing) => Array(hold).fill(drawing)),
      );
    }),
  );
});

test('onion skins are the neighbours of the drawing, wherever the playhead is in its hold', () => {
  const exposure = { changes: [0, 2, 4, 6], keys: [0, 2, 6], ownFrames: upTo(8) };
  const ghosts = (onion) =>
    upTo(8).map((frame) =>
      ghostsOf(exposure, onion, frame)
        .map((ghost) => ghost.frame)
        .join(),
    );
  expect(ghosts('drawings')).toEqual(['2', '2', '0,4', '0,4', '2,6', '2,6', '4', '4']);
  expect(ghosts('keys')).toEqual(['2', '2', '0,6', '0,6', '2,6', '2,6', '2', '2']);
});

test.each([
  ['walk', [], 'walk'],
  ['walk', ['Walk', 'walk-2'], 'walk-3'],
  ['sc4_v09', ['sc4_v09'], 'sc4_v10'],
])('the name suggested for %s beside %j is %s', (name, taken, free) => {
  expect(freeName(name, taken)).toBe(free);
});
