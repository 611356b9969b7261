// What is heard under a delivered cut. Each sample of the test's sounds says when it is.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deliverFilm } from '../../src/main/exchange/index.ts';
import { conformFilm } from '../../src/main/film/index.ts';
import { addTake, createLot, removeSoundtrack, setSoundtrack } from '../../src/main/lots/index.ts';
import { removeFilmSound, setFilmSound } from '../../src/main/mistakes/index.ts';
import { ffmpeg, numberedSequence } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { countingSound, otioClip, otioGap, otioTrack, writeTimeline } from '../support/timelines.ts';

const SAMPLES_A_FRAME = 2000;

async function samplesIn(path) {
  const bytes = await ffmpeg(['-i', path, '-vn', '-af', 'pan=mono|c0=c0', '-f', 's16le', '-']);
  return Array.from({ length: bytes.length / 2 }, (_, at) => bytes.readInt16LE(2 * at));
}

test("a delivery has each shot's sound at its trim, or the film's own track, or none", async () => {
  const [film, out] = [scratch(), join(scratch(), 'out')];
  const [talk, still] = [
    (await createLot(join(film, 'talk'), {})).lot,
    (await createLot(join(film, 'slate'), {})).lot,
  ];
  await addTake(talk, { name: 'v1', media: await numberedSequence(scratch(), { frames: 6 }) });
  await setSoundtrack(talk, { media: await countingSound(100) });
  await setSoundtrack(still, { media: await countingSound(200), offset: 1 / 24 });
  const clips = [otioClip('talk', 3, 2), otioGap(1), otioClip('slate', 0, 3)];
  await conformFilm(film, writeTimeline(join(scratch(), 'edit.otio'), otioTrack(clips)), {});
  const expectHeard = async (frames) => {
    await deliverFilm(film, out);
    expect(await samplesIn(join(out, 'cut.wav'))).toEqual(
      frames.flatMap((value) => Array(SAMPLES_A_FRAME).fill(value)),
    );
    expect((await samplesIn(join(out, 'cut.mp4'))).length / SAMPLES_A_FRAME).toBeCloseTo(frames.length, 0);
    expect(
      JSON.parse(readFileSync(join(out, 'cut.otio'), 'utf8')).tracks.children.map(({ kind }) => kind),
    ).toEqual(['Video', 'Audio']);
  };
  await expectHeard([103, 104, 0, 0, 200, 201]);

  await setFilmSound(film, { media: await countingSound(300), offset: -2 / 24 });
  await expectHeard([302, 303, 304, 305, 306, 307]);

  await Promise.all([removeFilmSound(film), removeSoundtrack(talk), removeSoundtrack(still)]);
  await deliverFilm(film, out);
  expect(existsSync(join(out, 'cut.wav'))).toBe(false);
});
