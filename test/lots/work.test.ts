import { randomUUID } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { parseRate } from '../../src/common/rate.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { saveNote } from '../../src/main/lots/notes/notes.ts';
import { buildLotStrip } from '../../src/main/lots/panels.ts';
import { alignLot, readAlignment, slideOf } from '../../src/main/lots/source/alignment.ts';
import { editSourceRecord, rejectSource } from '../../src/main/lots/source/changes.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { saveKeys } from '../../src/main/lots/takes/annotations.ts';
import { draftFiles, followExports, readExports, settleDraft } from '../../src/main/lots/takes/drafts.ts';
import { keepDraft } from '../../src/main/lots/takes/keep-draft.ts';
import { retimeTake, timingForHolds } from '../../src/main/lots/takes/retime.ts';
import { openRound } from '../../src/main/review/open.ts';
import { numbersIn } from '../media/strips.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { smallLot, viewOf } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { numberedImage, numberedSequence, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

afterEach(() => vi.useRealTimers());

describe('retiming', () => {
  test('the saved take is the preview, and keys, camera and slide go with their drawings', async () => {
    const lot = await smallLot({ source: false });
    const camera = join(scratch(), 'camera.json');
    writeFileSync(camera, JSON.stringify(upTo(4).map((frame) => [frame, 0])));
    await addTake(lot, { name: 'cels', media: await numberedSequence(scratch(), { frames: 4 }), camera });
    await saveKeys(lot, 'cels', [3, 1, 2]);
    await alignLot(lot, { slides: [{ take: 'cels', frames: 1 }] });

    const timing = [0, 0, 0, 2, 3, 3];
    const preview = await buildLotStrip(lot, { after: 'cels', timing });
    const { take } = await retimeTake(lot, { name: 'slow', parent: 'cels', timing });
    const saved = await buildLotStrip(lot, { after: 'slow' });
    expect([saved.path, (await numbersIn(saved))[0]]).toEqual([preview.path, [0, ...timing]]);
    expect(saved.exposures.after).toMatchObject({ keys: [4, 5], missing: [] });
    expect(take).toMatchObject({ action: 'retime', parent: 'cels', keys: [3, 4] });
    expect(
      JSON.parse(readFileSync(join(lot.path, 'takes/slow/camera.json'), 'utf8')).map(([x]) => x),
    ).toEqual(timing);

    await retimeTake(lot, { name: 'slower', parent: 'slow', timing: [2, 3, 3, 5] });
    expect((await numbersIn(await buildLotStrip(lot, { after: 'slower' })))[0]).toEqual([0, 0, 2, 2, 3]);
    expect((await openRound(lot, { after: 'slower' })).warnings.join()).not.toContain('same pictures');
    expect(await checkLot(lot)).toMatchObject({ ok: true });
  });

  test('the command line gives holds to the drawings of a cycle, however far it is turned', async () => {
    const lot = await smallLot({ source: false });
    const media = await numberedSequence(scratch(), { numbers: [0, 0, 1, 2, 2, 2] });
    await addTake(lot, { name: 'run', media, keys: [0, 3], cycle: true });
    await alignLot(lot, { slides: [{ take: 'run', frames: -7 }] });
    const { take } = await sweatboxJson([
      'take',
      'retime',
      lot.path,
      'b',
      '--parent',
      'run',
      '--holds',
      '3,0,1',
    ]);
    expect(take).toMatchObject({ timing: [0, 1, 1, 3], keys: [0, 3], cycle: true });
    expect(await timingForHolds(lot, 'run', [2])).toEqual([0, 1, 2, 2, 3, 4]);
    await expect(timingForHolds(lot, 'run', [2, 2])).rejects.toThrow('3 drawings, held for 2,1,3');
    for (const holds of [[0], [2, -1, 2]])
      await expect(timingForHolds(lot, 'run', holds)).rejects.toThrow('Keep one drawing');
    await expect(timingForHolds(lot, 'run', [999_999_999])).rejects.toThrow('The new timing');
    const { warnings } = await addTake(lot, { name: 'c', parent: 'b', media });
    expect(warnings).toEqual([expect.stringContaining('"b" is a cycle, but this take plays once')]);
  });

  test.each([[[]], [[1, 0]], [[0, 12]]])('the timing %j is refused, and leaves no take', async (timing) => {
    const lot = await smallLot({ source: false });
    await expect(retimeTake(lot, { name: 'bad', parent: 'new', timing })).rejects.toThrow(
      '12 frames, in order',
    );
    expect(readdirSync(join(lot.path, 'takes'))).not.toContain('bad');
  });
});

test('two cycles of unequal length both play whole turns', async () => {
  const lot = await smallLot({ source: false });
  await addTake(lot, { name: 'run', media: await numberedSequence(scratch(), { frames: 2 }), cycle: true });
  const strip = await buildLotStrip(lot, { before: 'run', after: 'run', timing: [0, 0, 1] });
  expect((await numbersIn(strip)).map((numbers) => numbers.join(''))).toEqual(['010101', '001001']);
  expect(strip.warnings.join()).not.toContain('jumps');
});

test('a lot that is there already says what it did not take', async () => {
  const { path } = await smallLot({ source: false });
  const { warnings } = await createLot(path, { title: 'Another', fps: parseRate('12') });
  expect(warnings).toEqual([
    expect.stringContaining('rate is not used'),
    expect.stringContaining('title stays'),
  ]);
});

test('a lot that is added to says what changed, and a new one cannot take its name in any case', async () => {
  const { path } = await smallLot({ source: false });
  const said = async (...flags) => (await sweatbox(['lot', 'new', path, ...flags])).stdout;
  const { source } = await movies();
  await expect(createLot(path, { source, mustBeNew: true })).rejects.toThrow('already a lot named "walk"');
  await expect(createLot(join(path, '../Walk'), { source })).rejects.toThrow('already has "walk"');
  expect(readdirSync(join(path, '..'))).toEqual(['walk']);
  expect((await createLot(path, { source })).changed).toEqual(['footage']);
  expect(await said('--category', 'camel', '--matched')).toMatch(/^Changed .* matched or loose and category/);
  expect(await said('--source', source)).toContain('nothing was changed');
});

test('a note is kept in the lot until it has neither words nor lines', async () => {
  const lot = await smallLot({ source: false });
  const [id, note] = [
    randomUUID(),
    { take: 'NEW', frame: 3, text: '', sketch: [{ colour: 'red', points: [[0, 1]] }] },
  ];
  await saveNote(lot, id, note);
  expect((await viewOf(lot)).notes).toMatchObject([{ ...note, id, take: 'new' }]);
  await expect(saveNote(lot, '../item', note)).rejects.toThrow('UUID');
  await saveNote(lot, id, { ...note, text: ' ', sketch: [] });
  expect((await viewOf(lot)).notes).toEqual([]);
});

test('the newest export is a draft once it is finished, until it is put away or changes', async () => {
  const [lot, folder] = [await smallLot({ source: false }), scratch()];
  const later = async () => {
    vi.setSystemTime(vi.getRealSystemTime() + 5000);
    return (await readExports(lot)).draft;
  };
  await followExports(lot, folder);
  writeFileSync(join(folder, 'scene.kra'), '');
  expect(await later()).toBe(null);

  cpSync((await movies()).third, join(folder, 'walk.MP4'));
  vi.setSystemTime(vi.getRealSystemTime());
  expect(await readExports(lot)).toMatchObject({ draft: null, is_writing: true });
  const movie = await later();
  expect(movie.name).toBe('walk.MP4');

  await numberedSequence(join(folder, 'v7'), { frames: 3 });
  const frames = await later();
  expect(frames.name).toBe('v7');
  expect(await draftFiles(lot, movie.stamp)).toEqual([expect.stringMatching(/walk.MP4$/)]);
  await settleDraft(lot, frames.stamp);
  expect(await later()).toBe(null);

  await numberedImage(join(folder, 'v7/frame.0002.png'), 9);
  await expect(draftFiles(lot, frames.stamp)).rejects.toThrow('changed since it was shown');
  const strip = await buildLotStrip(lot, { draft: (await later()).stamp });
  expect((await numbersIn(strip))[0]).toEqual([0, 9, 2]);
  await addTake(lot, { name: 'cels', media: await numberedSequence(scratch(), { frames: 3 }), fps: '12/1' });
  await saveKeys(lot, 'cels', [2]);
  const { take } = await keepDraft(lot, (await later()).stamp, { name: 'v7', parent: 'cels' });
  expect([take.media.fps, take.keys, await later()]).toEqual(['12/1', [2], null]);
  await expect(followExports(lot, join(folder, 'walk.MP4'))).rejects.toThrow('is not a folder');
});

describe('a draft', () => {
  /** Long enough for what is written next to be another export. */
  const pause = () => setTimeout(700);
  const draftIn = (lot) => vi.waitUntil(async () => (await readExports(lot)).draft, { timeout: 20_000 });
  const played = async (lot, showing) => (await numbersIn(await buildLotStrip(lot, showing))).at(-1);

  test('is kept as it was seen: that export, and the slide of the take beside it', async () => {
    const [lot, folder] = [await smallLot({ source: false }), scratch()];
    await followExports(lot, folder);
    await alignLot(lot, { slides: [{ take: 'new', frames: 2 }] });
    await numberedSequence(join(folder, 'a'), { numbers: [5, 6, 7] });
    const { stamp } = await draftIn(lot);
    const seen = await played(lot, { before: 'new', draft: stamp });
    expect(seen.slice(0, 5)).toEqual([5, 5, 5, 6, 7]);

    await numberedSequence(join(folder, 'b'), { numbers: [1, 2, 3] });
    await keepDraft(lot, stamp, { name: 'kept', parent: 'old', beside: 'new' });
    expect(slideOf(await readAlignment(lot), 'kept')).toBe(2);
    expect(await played(lot, { before: 'new', after: 'kept' })).toEqual(seen);
    expect((await draftIn(lot)).name).toBe('b');
  });

  test('follows a re-export of middle frames, and leaves out the end of a longer export', async () => {
    const [lot, folder] = [await smallLot({ source: false }), scratch()];
    const [walk, shorter] = [join(folder, 'walk'), await numberedSequence(scratch(), { numbers: [7, 8, 9] })];
    await followExports(lot, folder);
    await numberedSequence(walk, { frames: 5 });
    await numberedSequence(join(folder, 'run'), { frames: 2 });
    await pause();
    await numberedImage(join(walk, 'frame.0003.png'), 11);
    const retouched = await draftIn(lot);
    expect(retouched).toEqual({ name: 'walk', stamp: expect.any(String) });
    expect(await played(lot, { draft: retouched.stamp })).toEqual([0, 1, 11, 3, 4]);

    cpSync(shorter, walk, { recursive: true });
    const { stamp, left_over } = await draftIn(lot);
    expect(await played(lot, { draft: stamp })).toEqual([7, 8, 9]);
    expect([left_over.frames, await played(lot, { draft: left_over.stamp })]).toEqual([2, [7, 8, 9, 3, 4]]);
    await keepDraft(lot, stamp, { name: 'short' });
    expect(await played(lot, { after: 'short' })).toEqual([7, 8, 9]);
    expect((await readExports(lot)).draft).toBe(null);
  });
});

test("a source's record can be edited without changing its identity, and the source rejected once", async () => {
  const lot = await smallLot();
  const { clip_id } = (await viewOf(lot)).source;
  await editSourceRecord(lot, { title: 'Yard', rights: 'CC BY 4.0' });
  await rejectSource(lot, 'The camera shakes.');
  await rejectSource(lot, ' The camera shakes. ');
  expect(await viewOf(lot)).toMatchObject({
    source: { clip_id, title: 'Yard', rights: 'CC BY 4.0' },
    rejection: 'The camera shakes.',
    ledger: [{ status: 'rejected', reasons: [{ reason: 'source_rejected' }] }],
  });
  expect((await openRound(lot, { after: 'new' })).warnings.join()).toContain('source was rejected');
  await expect(rejectSource(await smallLot({ source: false }), 'No.')).rejects.toThrow('no source to reject');
});
