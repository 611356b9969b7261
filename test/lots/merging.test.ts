// Two tabs change the same note, points, keys or holds, each from what it last saw.
import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { drawingsOf } from '../../src/common/drawings.ts';
import { mergeList } from '../../src/common/merge.ts';
import { readNote, saveNote } from '../../src/main/lots/notes/notes.ts';
import { readAnnotations, saveHolds, saveKeys, savePoints } from '../../src/main/lots/takes/annotations.ts';
import { smallLot } from '../support/lots.ts';
import { upTo } from '../support/numbered.ts';

test('every pair of changes to a short list keeps what each added and removed, however often it is sent', () => {
  const lists = upTo(16).map((bits) => upTo(4).filter((item) => bits & (1 << item)));
  for (const base of lists)
    for (const mine of lists)
      for (const theirs of lists) {
        const wanted = upTo(4).filter((item) =>
          (mine.includes(item) === base.includes(item) ? theirs : mine).includes(item),
        );
        const merged = mergeList(base, mine, theirs);
        expect([merged.toSorted(), mergeList(base, mine, merged).toSorted()]).toEqual([wanted, wanted]);
      }
});

test("a note keeps both tabs' lines and words, even if one deletes what it saw", async () => {
  const [lot, id] = [await smallLot({ source: false }), randomUUID()];
  const line = (at) => ({ colour: 'red', points: [[at, at]] });
  const base = { text: 'Knee', sketch: [line(0)] };
  const put = (content, from) => saveNote(lot, id, { take: 'new', frame: 1, ...content, base: from });
  await put(base);
  await put({ text: 'Knee pops', sketch: [line(0), line(0.5)] }, base);
  for (const _ of upTo(2)) await put({ text: 'Knee locks', sketch: [line(0), line(1)] }, base);
  const both = { text: 'Knee pops\nKnee locks', sketch: [line(0), line(0.5), line(1)] };
  expect(await readNote(lot, id)).toMatchObject(both);
  await put({ text: '', sketch: [] }, base);
  expect(await readNote(lot, id)).toMatchObject({ ...both, sketch: [line(0.5), line(1)] });
});

test("both tabs' points are kept, and removing a point that the other has marked is refused", async () => {
  const lot = await smallLot({ source: false });
  const mark = (frame) => ({ frame, point: 'head', at: [frame, 1] });
  const base = { rig: [{ name: 'head', kind: 'head' }], marks: [mark(0)] };
  const none = { rig: [], marks: [] };
  await savePoints(lot, 'new', base);
  await savePoints(lot, 'new', { ...base, marks: [mark(0), mark(4)] }, base);
  const { points } = await savePoints(lot, 'new', { ...base, marks: [mark(0), mark(2)] }, base);
  expect(points.marks).toEqual([0, 2, 4].map(mark));
  await expect(savePoints(lot, 'new', none, base)).rejects.toThrow('Another tab has changed the points');
  await savePoints(lot, 'new', none, points);
  expect(await readAnnotations(lot, 'new')).toEqual({ format_version: 1, removed_points: points });
});

test("both tabs' keys and holds are kept, and holds that could not play are refused", async () => {
  const lot = await smallLot({ source: false });
  const held = (...holds) => drawingsOf([0, 4, 8], 12).map((each, at) => ({ ...each, hold: holds[at] }));
  const put = (holds, base = null) => saveHolds(lot, { take: 'new', holds, base });
  await saveKeys(lot, 'new', [4], []);
  await saveKeys(lot, 'new', [8], []);
  await put(held(2, 4, 4));
  expect(await put(held(4, 4, 6))).toMatchObject({ keys: [4, 8], holds: held(2, 4, 6) });
  expect((await put(null, held(2, 4, 4))).holds).toEqual(held(4, 4, 6));
  await expect(put(held(0, 0, 0))).rejects.toThrow('drop every drawing');
  await expect(put(held(4, 4, 1e9))).rejects.toThrow('the new timing');
  await expect(put(drawingsOf([0], 13).map((each) => ({ ...each, hold: 1 })))).rejects.toThrow('12 frames');
});
