// A film's order and trims: by hand, and from an editor's timeline.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  conformFilm,
  leaveOutShot,
  moveShot,
  readCut,
  resetFilm,
  trimShot,
  undoFilmChange,
} from '../../src/main/film/index.ts';
import { addTake, createLot, openLot } from '../../src/main/lots/index.ts';
import {
  emptyBin,
  listBin,
  removeFilmSound,
  removeLot,
  renameLot,
  restoreFromBin,
  setFilmSound,
} from '../../src/main/mistakes/index.ts';
import { openRound } from '../../src/main/review/index.ts';
import { sweatboxJson } from '../support/cli.ts';
import { ffmpeg, numberedSequence } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';
import { otioClip, otioGap, otioRange, otioTrack, writeTimeline } from '../support/timelines.ts';

async function filmOf(...names) {
  const folder = scratch();
  for (const name of names) await createLot(join(folder, name), {});
  return folder;
}

const idsIn = async (folder) => (await readCut(folder)).shots.map(({ id }) => id);
const timelineOf = (...tracks) => writeTimeline(join(scratch(), 'edit.otio'), ...tracks);
const understood = (folder, clips, request = {}) =>
  conformFilm(folder, timelineOf(otioTrack(clips)), { dry_run: true, ...request });
const trimsOf = ({ clips }) => clips.map(({ lot, trim }) => [lot, trim.start, trim.frames]);

describe('by hand', () => {
  test('the order is natural until it is changed, each change can be repeated, and the last undone', async () => {
    const folder = await filmOf('sh10', 'sh2', 'sh1');
    expect(await idsIn(folder)).toEqual(['sh1', 'sh2', 'sh10']);
    expect(existsSync(join(folder, 'film.json'))).toBe(false);
    const twice = async (change, expected) => {
      for (const _ of [1, 2]) await change();
      expect(await idsIn(folder)).toEqual(expected);
    };
    await twice(() => moveShot(folder, 'SH10/', 'sh1'), ['sh10', 'sh1', 'sh2']);
    await twice(() => leaveOutShot(folder, 'sh1'), ['sh10', 'sh2']);
    await twice(() => undoFilmChange(folder), ['sh10', 'sh1', 'sh2']);
    await twice(() => leaveOutShot(folder, 'sh10'), ['sh1', 'sh2']);
    await twice(() => createLot(join(folder, 'sh0'), {}), ['sh1', 'sh2', 'sh0']);
    await twice(() => moveShot(folder, 'sh10', 'sh2'), ['sh1', 'sh10', 'sh2', 'sh0']);
    await twice(() => resetFilm(folder), ['sh0', 'sh1', 'sh2', 'sh10']);
    await expect(moveShot(folder, 'sh3', null)).rejects.toThrow('no shot named "sh3". It has "sh0"');
  });

  test('changes made at once all stand', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const folder = await filmOf(...names);
    await Promise.all(
      names.map((name, at) => trimShot(folder, name, { start: 0, frames: at + 1, fps: '24/1' })),
    );
    expect((await readCut(folder)).shots.map(({ frames }) => frames)).toEqual([1, 2, 3, 4]);
  });

  test('a renamed lot keeps its place and trim', async () => {
    const folder = await filmOf('a', 'b');
    await trimShot(folder, 'a', { start: 0, frames: 7, fps: '24/1' });
    await renameLot(await openLot(join(folder, 'a')), { name: 'z' });
    expect((await readCut(folder)).shots.map(({ id, frames }) => [id, frames])).toEqual([
      ['z', 7],
      ['b', 48],
    ]);
  });

  test('a shot that is left out comes back with its trim', async () => {
    const folder = await filmOf('a', 'b');
    await trimShot(folder, 'a', { start: 0, frames: 7, fps: '24/1' });
    await leaveOutShot(folder, 'a');
    expect(await readCut(folder)).toMatchObject({ shots: [{ id: 'b' }], left_out: ['a'] });
    await moveShot(folder, 'a', null);
    expect((await readCut(folder)).shots).toMatchObject([{ id: 'b' }, { id: 'a', frames: 7 }]);
  });

  test('names that were typed into film.json need not be spelt as the lots are', async () => {
    const folder = await filmOf('a', 'Café', 'reel/b');
    const shots = ['reel\\B/', './cafe\u0301'].map((lot) => ({ lot }));
    writeFileSync(join(folder, 'film.json'), JSON.stringify({ format_version: 1, shots }));
    expect(await idsIn(folder)).toEqual(['reel/b', 'Café', 'a']);
  });

  test('a misspelt name is a slate, and a removed lot is away until it is put back', async () => {
    const folder = await filmOf('a', 'b', 'walk');
    const shots = ['wlak', 'b', 'a'].map((lot) => ({ lot }));
    writeFileSync(join(folder, 'film.json'), JSON.stringify({ format_version: 1, shots }));
    expect((await readCut(folder)).shots[0]).toMatchObject({
      id: 'wlak',
      lot: null,
      shown: { kind: 'slate' },
    });
    await leaveOutShot(folder, 'wlak');
    await removeLot(join(folder, 'b'));
    expect(await idsIn(folder)).toEqual(['a', 'walk']);
    await restoreFromBin(folder, 'b');
    expect(await idsIn(folder)).toEqual(['b', 'a', 'walk']);
    await removeLot(join(folder, 'b'));
    await emptyBin(folder);
    expect(await idsIn(folder)).toEqual(['a', 'walk']);
  });

  test("the film's track goes to the bin when it is replaced or removed", async () => {
    const folder = await filmOf('a');
    for (const [index, name] of ['first.wav', 'second.wav'].entries()) {
      const media = join(scratch(), name);
      await ffmpeg(['-f', 'lavfi', '-i', `sine=${200 + index}:duration=0.2`, media]);
      await setFilmSound(folder, { media, offset: index });
    }
    await removeFilmSound(folder);
    expect((await listBin(folder)).map(({ name }) => name)).toEqual(['second.wav', 'first.wav']);
    await restoreFromBin(folder, 'first.wav');
    expect(await readCut(folder)).toMatchObject({
      sound: { name: 'first.wav', offset: 0 },
      shots: [{ id: 'a' }],
    });
    expect((await emptyBin(folder)).deleted).toMatchObject([{ name: 'second.wav' }]);
  });

  test('a film.json that cannot be read is named and left alone, until it is reset', async () => {
    const folder = await filmOf('a');
    writeFileSync(join(folder, 'film.json'), '{"format_version": "1", "shots": []}');
    await expect(readCut(folder)).rejects.toThrow('format_version must be a number');
    writeFileSync(join(folder, 'film.json'), '<<<<<<< HEAD');
    await expect(moveShot(folder, 'a', null)).rejects.toThrow(/film\.json is damaged/);
    await resetFilm(folder);
    expect(await idsIn(folder)).toEqual(['a']);
    await undoFilmChange(folder);
    expect(readFileSync(join(folder, 'film.json'), 'utf8')).toBe('<<<<<<< HEAD');
  });

  test('an archive of the folder holds the order and the sound, and shows them unpacked or not', async () => {
    const folder = await filmOf('a', 'b');
    await moveShot(folder, 'a', null);
    const media = join(scratch(), 'mix.wav');
    await ffmpeg(['-f', 'lavfi', '-i', 'sine=duration=0.2', media]);
    await setFilmSound(folder, { media });
    const [bag, restored] = [join(scratch(), 'bag'), join(scratch(), 'restored')];
    await sweatboxJson(['archive', 'create', folder, '-o', bag]);
    await sweatboxJson(['archive', 'restore', bag, '-o', restored]);
    for (const copy of [bag, restored])
      expect(await readCut(copy)).toMatchObject({
        shots: [{ id: 'b' }, { id: 'a' }],
        sound: { name: 'mix.wav' },
      });
    await expect(moveShot(bag, 'b', null)).rejects.toThrow('is an archive');
  });

  test('no take of an open round is shown or offered', async () => {
    const folder = await filmOf('a');
    const lot = await openLot(join(folder, 'a'));
    for (const tag of [1, 2])
      await addTake(lot, {
        name: `v${tag}`,
        media: await numberedSequence(scratch(), { frames: 4, tag }),
        author: 'animator',
      });
    await openRound(lot, { before: 'v1', after: 'v2' });
    const { shots } = await readCut(folder);
    expect(shots).toMatchObject([{ shown: { kind: 'slate' }, takes: [], lot: { newest: null } }]);
  });
});

describe("from an editor's timeline", () => {
  test('clips find their lots by name, file or title, and never by a guess', async () => {
    const folder = await filmOf('sh010', 'sh020', 'sh510', 'walk', '1_11', 'a/sh7', 'b/sh7');
    await createLot(join(folder, 'sh030'), { title: 'The Café' });
    const names = {
      'SH010_v003.mov': ['sh010', 'name'],
      'sh20 (LAY3)': ['sh020', 'name'],
      'the cafe': ['sh030', 'name'],
      ep1_sh010_anim: ['sh010', 'part'],
      'sh510B (LAY1)': ['sh510B', 'none'],
      'walk back': ['walk back', 'none'],
      '11_1': ['11_1', 'none'],
      sh7: ['sh7', 'several'],
      '../up': ['-up', 'none'],
    };
    const byFile = otioClip('Clip 4', 0, 1, { url: 'file:///edit/my%20shots/walk%20v2.mov' });
    const { clips, left_out } = await understood(folder, [
      ...Object.keys(names).map((name) => otioClip(name, 0, 1)),
      byFile,
    ]);
    expect(clips.map(({ lot, match }) => [lot, match])).toEqual([...Object.values(names), ['walk', 'name']]);
    expect(left_out).toEqual(['1_11', 'a/sh7', 'b/sh7', 'sh510']);
    expect(trimsOf(await understood(folder, [otioClip('sh7', 0, 1)], { matches: { sh7: 'b/sh7' } }))).toEqual(
      [['b/sh7', 0, 1]],
    );
    expect(existsSync(join(folder, 'film.json'))).toBe(false);
  });

  test("a trim counts from the media's start, or by the take's numbers, or is said to be unknown", async () => {
    const folder = await filmOf('a');
    const media = await numberedSequence(scratch(), { frames: 12, name: (index) => `a.${1001 + index}.png` });
    await addTake(await openLot(join(folder, 'a')), { name: 'v1', media });
    const unanchored = [3, 1005, 86_501].map((start) => otioClip('a', start, 4, { begins: null }));
    const conformed = await understood(folder, [otioClip('a', 86_402, 4, { begins: 86_400 }), ...unanchored]);
    expect(trimsOf(conformed).map(([, start]) => start)).toEqual([2, 3, 4, 0]);
    expect(conformed.warnings).toEqual([expect.stringContaining('where the media of 1 clip begins')]);
  });

  test('upper tracks cover lower ones, nests are trimmed, and what is left out is said', async () => {
    const nest = otioTrack([otioClip('n1', 0, 4), otioClip('n2', 5, 4)], { source_range: otioRange(3, 3) });
    const fast = otioClip('c', 0, 2, {
      effects: [{ OTIO_SCHEMA: 'LinearTimeWarp.1', time_scalar: 2 }],
      markers: [{ OTIO_SCHEMA: 'Marker.2' }],
    });
    const timeline = timelineOf(
      otioTrack([
        otioClip('a', 0, 10),
        { OTIO_SCHEMA: 'Transition.1' },
        otioClip('off', 0, 2, { enabled: false }),
        nest,
        fast,
        otioGap(9),
      ]),
      otioTrack([otioGap(3), otioClip('b', 1, 2)]),
      otioTrack([otioClip('music', 0, 99)], { kind: 'Audio' }),
    );
    const conformed = await conformFilm(scratch(), timeline, {});
    expect(trimsOf(conformed)).toEqual([
      ['a', 0, 3],
      ['b', 1, 2],
      ['a', 5, 5],
      [null, 0, 2],
      ['n1', 3, 1],
      ['n2', 5, 2],
      ['c', 0, 2],
    ]);
    expect(conformed.warnings.join(' ')).toMatch(
      /1 transition.*"c" will play at normal speed.*1 marker.*sound tracks/,
    );
  });

  test('cuts at another rate do not drift, and 23.976 is the fraction', async () => {
    const at = (rate, count) => Array.from({ length: count }, () => otioClip('a', 0, 11, { rate }));
    const { fps, clips } = await understood(scratch(), [...at(23.976023976023978, 41), ...at(29.97, 40)]);
    expect([fps, clips.reduce((sum, { trim }) => sum + trim.frames, 0)]).toEqual([
      '24000/1001',
      41 * 11 + 352,
    ]);
  });

  test('missing lots are slates until they are made, which can be done twice', async () => {
    const [folder, timeline] = [
      scratch(),
      timelineOf(otioTrack([otioClip('Sh1_v2', 0, 3), otioClip('sh1', 5, 2)])),
    ];
    expect(await conformFilm(folder, timeline, {})).toMatchObject({ missing: ['Sh1'], made: [] });
    expect((await readCut(folder)).shots).toMatchObject([
      { id: 'Sh1', lot: null, frames: 3 },
      { id: 'Sh1#2', frames: 2 },
    ]);
    expect((await conformFilm(folder, timeline, { make_lots: true })).made).toEqual(['Sh1']);
    expect((await conformFilm(folder, timeline, { make_lots: true })).made).toEqual([]);
    expect((await readCut(folder)).shots.map(({ lot }) => lot.title)).toEqual(['Sh1', 'Sh1']);
  });

  const whole = (...clips) => readFileSync(timelineOf(otioTrack(clips)), 'utf8');
  test.each([
    ['is empty', ''],
    ['is an EDL', 'TITLE: Reel 1\nFCM: NON-DROP FRAME'],
    ['is XML', '<?xml version="1.0"?><xmeml/>'],
    ['is a sound', 'RIFF$ WAVE'],
    ['is a zip', 'PK\u0003\u0004'],
    ['is damaged', whole(otioClip('a', 0, 1)).slice(0, 200)],
    ['is not an OpenTimelineIO file', '{"shots": []}'],
    ['holds 0 timelines', JSON.stringify(otioClip('a', 0, 1))],
    ['has no clip', whole(otioGap(3))],
    ['gives no length for "a"', whole(otioClip('a', 0, 1, { begins: null, source_range: null }))],
    ['rate must be more than 0', whole(otioClip('a', 0, 1, { rate: 0 }))],
    ['limit of 100,000 frames', whole(otioClip('a', 0, 1e9))],
  ])('a file is refused by name and changes nothing: %s', async (cause, text) => {
    const [folder, path] = [scratch(), join(scratch(), 'edit.otio')];
    writeFileSync(path, text);
    const { message } = await conformFilm(folder, path, { make_lots: true }).catch((error) => error);
    expect(message).toContain(path);
    expect(message).toContain(cause);
    expect(readdirSync(folder)).toEqual([]);
  });

  test.runIf(hasSamples).each([
    ['simple_cut', '24/1', 4, 19],
    ['MultipleClips', '30/1', 3, 130],
    ['screening_example', '24/1', 9, 1049],
  ])('the sample %s opens', async (name, fps, shots, frames) => {
    const folder = scratch();
    await conformFilm(folder, sample('interchange', `${name}.otio`), {});
    const cut = await readCut(folder);
    expect([cut.fps, cut.shots.length, cut.frames]).toEqual([fps, shots, frames]);
  });
});
