import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { parseOffset } from '../../src/common/sound.ts';
import { createBag, restoreBag } from '../../src/main/archive/index.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { asLot, openLot } from '../../src/main/lots/lot.ts';
import { lotPanels } from '../../src/main/lots/panels.ts';
import { readSoundtrack, setSoundtrack } from '../../src/main/lots/soundtrack.ts';
import { alignLot } from '../../src/main/lots/source/alignment.ts';
import { planStreams } from '../../src/main/media/strips/streams.ts';
import { binSoundtrack, emptyBin, replaceSoundtrack, restoreFromBin } from '../../src/main/mistakes/index.ts';
import { writeSeatPacket } from '../../src/main/packets/index.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { blindStrips } from '../../src/main/rounds/lineup.ts';
import { readRound } from '../../src/main/rounds/records.ts';
import { showStrip } from '../../src/main/seats/seats.ts';
import { beepFile, beepsIn, samplesOf } from '../support/beeps.ts';
import { sweatboxJson } from '../support/cli.ts';
import { answer, seatOf, smallLot } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { ffmpeg, numberedMovie } from '../support/numbered.ts';
import { contentsOf } from '../support/packets.ts';
import { scratch } from '../support/scratch.ts';

const SECRET = 'cut-for-the-new-take';

let original;
let lot;
let line;

const newFile = (name) => join(scratch(), name);

beforeAll(async () => {
  original = await smallLot({ source: false });
  line = await beepFile(newFile(`${SECRET}.wav`), 5, ['-metadata', `title=${SECRET}`]);
});
beforeEach(async () => {
  const path = newFile('walk');
  cpSync(original.path, path, { recursive: true });
  lot = await openLot(path);
});

const played = async () => planStreams(await lotPanels(lot, { after: 'new' }));

async function heard() {
  const { sound, layout } = await played();
  return sound && beepsIn({ path: sound, frames: layout.frames });
}

test.each([
  ['24 bit, 96 kHz.WAV', ['-c:a', 'pcm_s24le', '-ar', '96000', '-ac', '2', '-write_bext', '1']],
  ['float.wav', ['-c:a', 'pcm_f32le', '-rf64', 'always']],
  ['piped.wav', ['-seekable', '0']],
  ['台詞.aiff', []],
  ['line.mp3', []],
  ['line.m4a', []],
  ['line.flac', []],
  ['line.ogg', []],
  ['misnamed.wav', ['-f', 'mp3']],
])('%s is kept as it is, and its beep is heard on its frame', async (name, args) => {
  const media = await beepFile(newFile(name), 5, args);
  const { track, warnings } = await setSoundtrack(lot, { media });
  expect([track.name, warnings]).toEqual([name, []]);
  expect(track.seconds).toBeCloseTo(1, 1);
  expect(readFileSync((await readSoundtrack(lot)).path).equals(readFileSync(media))).toBe(true);
  expect(await heard()).toEqual([5]);
});

test("a movie's sound is kept alone, in time with the movie's first picture", async () => {
  const args = [
    '-itsoffset',
    '0.125',
    '-i',
    line,
    '-pix_fmt',
    'yuv420p',
    '-c:a',
    'flac',
    '-output_ts_offset',
    '2',
  ];
  await setSoundtrack(lot, { media: await numberedMovie(newFile('animatic.mkv'), { frames: 12, args }) });
  expect((await readSoundtrack(lot)).name).toBe('animatic.wav');
  expect(await heard()).toEqual([8]);
});

test('an offset moves it either way, a slid take carries it along, and the waveform shows where it is', async () => {
  await setSoundtrack(lot, { media: line, offset: -3 / 24 });
  expect(await heard()).toEqual([2]);
  await setSoundtrack(lot, { offset: 2 / 24 });
  await alignLot(lot, { slides: [{ take: 'new', frames: 3 }] });
  expect(await heard()).toEqual([10]);
  const { waveform, layout } = await played();
  const midFrame = (frame) => waveform[Math.floor(((frame + 0.5) / layout.frames) * waveform.length)];
  expect([9, 10, 11].map((frame) => midFrame(frame) > 50)).toEqual([false, true, false]);
  expect((await setSoundtrack(lot, { offset: -2 })).warnings).toEqual([
    expect.stringContaining('none of it is heard'),
  ]);
});

test('a file that cannot be read is refused by name and cause, and changes nothing', async () => {
  await setSoundtrack(lot, { media: line });
  const before = readdirSync(lot.path, { recursive: true });
  const written = (name, bytes) => {
    const path = newFile(name);
    writeFileSync(path, bytes);
    return path;
  };
  const halved = async (name) => {
    const whole = newFile(name);
    await ffmpeg(['-f', 'lavfi', '-i', 'anoisesrc=d=2:seed=1', whole]);
    const bytes = readFileSync(whole);
    return [written(name, bytes.subarray(0, bytes.length / 2)), 'cut short'];
  };
  const long = newFile('long.flac');
  await ffmpeg(['-f', 'lavfi', '-i', 'anullsrc=r=100:cl=mono:d=10900', long]);
  for (const [media, cause] of [
    [written('empty.wav', ''), 'is empty'],
    [written('words.mp3', 'Not a sound at all.'), 'not a sound'],
    [written('list.m4a', `ffconcat version 1.0\nfile '${line}'\n`), 'not a sound'],
    [(await movies()).old, 'has no sound'],
    [scratch(), 'not a file'],
    [long, 'over 3 hours'],
    ...(await Promise.all(['a.wav', 'a.aiff', 'a.mp3', 'a.m4a', 'a.flac'].map(halved))),
  ]) {
    const { message } = await setSoundtrack(lot, { media, offset: 1 }).catch((error) => error);
    expect(message, media).toMatch(new RegExp(`^${media} .*${cause}`));
  }
  expect(readdirSync(lot.path, { recursive: true })).toEqual(before);
  expect(await heard()).toEqual([5]);
});

test('a silent file is taken, with a warning', async () => {
  const { warnings } = await setSoundtrack(lot, { media: await beepFile(newFile('mute.wav'), 99) });
  expect(warnings).toEqual([expect.stringContaining('mute.wav is silent')]);
});

test('a damaged soundtrack is found by the check, leaves the pictures playing, and is mended by adding it again', async () => {
  await setSoundtrack(lot, { media: line });
  const { path, file } = await readSoundtrack(lot);
  chmodSync(path, 0o644);
  writeFileSync(path, 'damaged');
  expect((await checkLot(lot)).problems).toMatchObject([{ file }]);
  expect(await heard()).toBe(null);
  await setSoundtrack(lot, { media: line });
  expect([(await checkLot(lot)).problems, await heard()]).toEqual([[], [5]]);
});

test('a wrong one is replaced or removed into the bin, from where it comes back with its offset', async () => {
  const run = (...args) => sweatboxJson(['sound', args[0], lot.path, ...args.slice(1)]);
  await run('set', line, '--offset', '-2');
  expect(await run('set', line)).toMatchObject({ removed: null, soundtrack: { offset: -2 / 24 } });
  const { removed } = await replaceSoundtrack(lot, {
    media: await beepFile(newFile('other.wav'), 9),
    offset: 0,
  });
  expect(await heard()).toEqual([9]);
  expect((await restoreFromBin(lot.path, removed.id)).displaced).toMatchObject({ name: 'other.wav' });
  expect(await heard()).toEqual([3]);

  await run('remove');
  expect([await binSoundtrack(lot), await heard()]).toEqual([null, null]);
  expect((await emptyBin(lot.path)).deleted).toHaveLength(2);
  expect(readdirSync(lot.path, { recursive: true }).filter((name) => name.endsWith('.wav'))).toEqual([]);
});

test('an offset is read in frames or seconds, and never guessed', () => {
  const read = ['12', '−6', '+1.5s', ' 2 seconds', '6 frames', '-0'].map((text) => parseOffset(text, '24/1'));
  expect(read).toEqual([0.5, -0.25, 1.5, 2, 0.25, 0]);
  for (const text of ['1,5s', '00:01', '500ms', ''])
    expect(() => parseOffset(text, '24/1')).toThrow('not an offset');
  expect(() => parseOffset('12', null)).toThrow('in seconds');
});

test("an archive holds it, and the film's own track", async () => {
  const asFilm = (path) => asLot(path, { title: 'film' });
  await setSoundtrack(asFilm(dirname(lot.path)), { media: line });
  await setSoundtrack(lot, { media: line, offset: 1 / 24 });
  const bag = await createBag([lot], newFile('walk.zip'), { from: [dirname(lot.path)] });
  const into = newFile('restored');
  await restoreBag(bag.path, into);
  expect(readFileSync((await readSoundtrack(asFilm(into))).path).equals(readFileSync(line))).toBe(true);
  lot = await openLot(join(into, 'walk'));
  expect(await heard()).toEqual([6]);
});

describe('critics', () => {
  const stripsOf = async (round) => blindStrips(lot, (await readRound(lot, round)).record);

  test('hear the same samples whichever side is new, by link, in a packet and in a catch trial, even once it is replaced', async () => {
    await setSoundtrack(lot, { media: line });
    await alignLot(lot, {
      slides: [
        { take: 'old', frames: 2 },
        { take: 'new', frames: 1 },
      ],
    });
    const round = await openRound(lot, { after: 'new', critics: 2, catchTrials: true });
    expect(round.warnings).toContainEqual(expect.stringContaining('slid by different amounts'));
    await setSoundtrack(lot, { media: await beepFile(newFile('other.wav'), 9) });

    const { A, B } = await stripsOf(round.round);
    expect((await samplesOf(A.path)).equals(await samplesOf(B.path))).toBe(true);
    const trial = (await stripsOf((await readRound(lot, round.round)).record.catch_round)).A;
    expect([await beepsIn(A), await beepsIn(trial)]).toEqual([[6], [6]]);
    expect(readFileSync(A.path).includes(SECRET)).toBe(false);

    const packet = await writeSeatPacket(lot, { round: round.round, output: newFile('review.html') });
    const page = readFileSync(packet.path, 'utf8');
    const packed = [...page.matchAll(/>([\w+/=]{1000,})</g)].map(([, base64]) =>
      Buffer.from(base64, 'base64'),
    );
    expect(contentsOf(packet.path).trials.map(({ brief }) => brief.strip.hasSound)).toEqual([true, true]);
    expect([packed.length, page.includes(SECRET)]).toEqual([2, false]);
    for (const bytes of packed) {
      const path = newFile('packed.mp4');
      writeFileSync(path, bytes);
      expect(await beepsIn({ path, frames: A.frames })).toEqual([6]);
    }

    expect(await beepsIn({ ...A, path: await showStrip(await seatOf(lot, round, 1)) })).toEqual([6]);
    await answer(lot, round, 1);
    await closeRound(lot, round.round);
    expect((await checkLot(lot)).problems).toEqual([]);
  });

  test('hear nothing where the round is opened without sound, or asks them what is happening', async () => {
    await setSoundtrack(lot, { media: line });
    for (const request of [{ sound: false }, { kind: 'story', expected: { action: 'walks' } }]) {
      const { round } = await openRound(lot, { after: 'new', ...request });
      expect((await stripsOf(round)).A.hasSound).toBe(false);
    }
  });
});
