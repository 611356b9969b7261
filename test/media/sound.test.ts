import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { beepsIn } from '../support/beeps.ts';
import { numberedMovie, numberedSequence } from '../support/numbered.ts';
import { newFile, stripOf } from './strips.ts';

const SECRET = 'take-by-mira';

/** Half a second, with a beep that lasts through one frame. The sound may start some frames after the picture. */
function beeping(name, frame, { soundStart = 0, args = [] } = {}) {
  const tone = `aevalsrc='sin(6000*t)*eq(floor(t*24),${frame - soundStart})':s=44100:d=0.4`;
  const sound = ['-itsoffset', String(soundStart / 24), '-f', 'lavfi', '-i', tone];
  const tags = ['-metadata', `title=${SECRET}`, '-metadata:s', `handler_name=${SECRET}`];
  return numberedMovie(newFile(name), {
    frames: 12,
    args: [...sound, ...tags, '-pix_fmt', 'yuv420p', ...args],
  });
}

let [take, footage, slow] = [];
beforeAll(async () => {
  take = await beeping('take.mp4', 5, { args: ['-timecode', '01:00:00:00'] });
  footage = await beeping('a.mkv', 7, {
    soundStart: 3,
    args: ['-c:a', 'flac', '-output_ts_offset', '1.509'],
  });
  slow = { path: await numberedSequence(newFile('slow'), { frames: 1 }), fps: '1/1' };
});

test.each([
  ['slid later', { offset: 4 }, [9]],
  ['slid earlier', { offset: -3 }, [2]],
  ['trimmed, slid and repeated', { trim: { start: 3, end: 11 }, offset: -1, cycle: true }, [1, 9, 17]],
])('sound stays on its frame when a take is %s', async (_, placing, beeps) => {
  const strip = await stripOf([{ path: take, ...placing }, slow], { soundFrom: 'before' });
  expect(strip).toMatchObject({ hasSound: true, frames: 24 });
  expect(await beepsIn(strip)).toEqual(beeps);
});

describe('a blind strip', () => {
  test("has the source's sound, in sync though it is trimmed and starts late", async () => {
    const source = { path: footage, trim: { start: 2, end: 12 } };
    const strip = await stripOf([take, slow, source], { blind: true, soundFrom: 'source' });
    expect(await beepsIn(strip)).toEqual([5]);
  });

  test("never has a take's", async () => {
    const { hasSound, path } = await stripOf([take, slow], { blind: true, soundFrom: 'before' });
    expect(hasSound).toBe(false);
    expect(readFileSync(path, 'latin1')).not.toMatch(/soun|mp4a/);
  });

  test('carries no name, tag or timecode of its inputs', async () => {
    const marks = [SECRET, 'take.mp4', 'tmcd'];
    const marksIn = (path) => marks.filter((mark) => readFileSync(path).includes(mark));
    const named = { path: take, name: SECRET };
    const strip = await stripOf([named, slow, named], { blind: true, soundFrom: 'source' });
    expect(marksIn(take)).toEqual([SECRET, 'tmcd']);
    expect(marksIn(strip.path)).toEqual([]);
    expect(strip.hasSound).toBe(true);
  });
});
