import { appendFileSync, copyFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { posterOf } from '../../src/main/media/pictures/stills.ts';
import { ffmpeg, numberedFrame, numberedMovie, readNumber, upTo } from '../support/numbered.ts';
import {
  expectNumbers,
  exposuresOf,
  moviesIn,
  newFile,
  numbersIn,
  numbersOf,
  repeated,
  stripOf,
  TINY,
} from './strips.ts';

const H264 = ['-pix_fmt', 'yuv420p', '-preset', 'veryfast'];
const B_FRAMES = [...H264, '-g', '24', '-x264-params', 'bframes=3:b-adapt=0:scenecut=0'];

describe('every frame, in order', () => {
  const opaque = {
    'B-frames.mp4': B_FRAMES,
    'late start, no frame count.mkv': [...H264, '-output_ts_offset', '1.509'],
    'transport stream.ts': B_FRAMES,
    'B-frames.avi': ['-c:v', 'mpeg4', '-bf', '2', '-q:v', '4'],
    'hundredths of a second.gif': [],
  };
  const withAlpha = {
    'ProRes.MOV': ['-c:v', 'prores_ks', '-pix_fmt', 'yuva444p10le'],
    'Animation.mov': ['-c:v', 'qtrle'],
    'VP9.webm': ['-c:v', 'libvpx-vp9', '-pix_fmt', 'yuva420p', '-cpu-used', '8'],
    'VP8.webm': ['-c:v', 'libvpx', '-pix_fmt', 'yuva420p', '-auto-alt-ref', '0'],
    'animated.png': ['-f', 'apng'],
  };

  test.each([
    ['opaque movies', opaque, false],
    ['movies with alpha', withAlpha, true],
  ])('of %s', async (_, formats, transparent) => {
    const paths = await moviesIn(formats, { ...TINY, frames: 30, transparent });
    for (const path of paths)
      expect(await openClip(path), path).toMatchObject({ fps: '24/1', frames: 30, warnings: [] });
    await expectNumbers(paths, upTo(30));
  });

  test('1,001 frames at 24000/1001', async () => {
    const paths = await moviesIn(
      { 'a.mov': H264, 'a.mkv': H264 },
      { ...TINY, frames: 1001, fps: '24000/1001' },
    );
    for (const path of paths) {
      expect(await openClip(path), path).toMatchObject({ fps: '24000/1001', frames: 1001, warnings: [] });
    }
    await expectNumbers(paths, upTo(1001));
  });

  test('a movie cut without encoding starts where its edit does', async () => {
    const [whole, cut] = [
      await numberedMovie(newFile('a.mp4'), { frames: 48, args: B_FRAMES }),
      newFile('b.mp4'),
    ];
    await ffmpeg(['-ss', '0.25', '-i', whole, '-c', 'copy', cut]);
    expect(await numbersOf(cut)).toEqual(upTo(48).slice(6));
  });

  test('names that look like a pattern, a protocol or a flag', async () => {
    const movie = await numberedMovie(newFile('a.mp4'), { ...TINY, frames: 2 });
    const names = ["-50%d it's [ok]; a,b 原画", ...(process.platform === 'win32' ? [] : ['take:2 "a\nb"'])];
    const paths = names.map((name, index) => {
      // Each has bytes of its own, or the cache would answer for it.
      const path = join(dirname(movie), `${name}.mp4`);
      writeFileSync(path, Buffer.concat([readFileSync(movie), Buffer.from(`\0\0\0\tfree${index}`)]));
      return path;
    });
    await expectNumbers(paths, [0, 1]);
  });

  test("a phone's own data after the movie is no fault", async () => {
    const path = await numberedMovie(newFile('a.mp4'), { frames: 2 });
    appendFileSync(path, 'Image_UTC_Data');
    expect(await openClip(path)).toMatchObject({ frames: 2 });
  });
});

describe('uneven timing', () => {
  test('long frames become holds', async () => {
    const args = ['-vf', "select='lt(n,24)+not(mod(n,3))'", '-fps_mode', 'vfr', ...B_FRAMES];
    const movie = await numberedMovie(newFile('a.mp4'), { frames: 48, args });
    const strip = await stripOf(movie);
    const expected = upTo(46).map((frame) => (frame < 24 ? frame : frame - (frame % 3)));
    expect(strip).toMatchObject({ fps: '24/1', warnings: [expect.stringContaining('unevenly timed')] });
    expect(await numbersIn(strip)).toEqual([expected]);
    expect((await exposuresOf(movie)).before.changes).toEqual([...new Set(expected)]);
  });

  test("a phone's jitter loses and repeats nothing", async () => {
    const jitter = ['-vf', 'settb=1/600,setpts=N*20+mod(N*7\\,5)', '-enc_time_base', '1/600'];
    const args = [...jitter, '-fps_mode', 'passthrough', '-video_track_timescale', '600', ...H264];
    const strip = await stripOf(await numberedMovie(newFile('a.mov'), { frames: 45, fps: '30', args }));
    expect(['30/1', '30000/1001']).toContain(strip.fps);
    expect(await numbersIn(strip)).toEqual([upTo(45)]);
  });

  test("each of a GIF's delays is kept, and the shortest last as long as in a browser", async () => {
    const path = newFile('a.gif');
    const raw = { width: 160, height: 360, channels: 4, pageHeight: 90 };
    await sharp(Buffer.concat(upTo(4).map((number) => numberedFrame(number))), { raw })
      .gif({ delay: [40, 500, 0, 10] })
      .toFile(path);
    const strip = await stripOf(path);
    expect(strip.fps).toBe('50/1');
    expect(await numbersIn(strip)).toEqual([repeated(upTo(4), [2, 25, 5, 5])]);
  });
});

describe('shape', () => {
  test('a phone held any way round is shown upright', async () => {
    const turns = ['transpose=cclock', 'hflip,vflip', 'transpose=clock'];
    const formats = Object.fromEntries(turns.map((turn, index) => [`${index}.mp4`, ['-vf', turn, ...H264]]));
    const paths = await moviesIn(formats, { width: 90, height: 160, frames: 3 });
    for (const [index, path] of paths.entries()) {
      // The flag that sets a rotation differs between ffmpeg's versions, so the track's matrix is written here.
      const bytes = readFileSync(path);
      const [cos, sin] = [Math.cos, Math.sin].map(
        (wave) => Math.round(wave(((index + 1) * Math.PI) / 2)) * 65536,
      );
      for (const [cell, value] of [cos, sin, 0, -sin, cos].entries()) {
        bytes.writeInt32BE(value, bytes.indexOf('tkhd') + 44 + cell * 4);
      }
      writeFileSync(path, bytes);
    }
    const strip = await stripOf(paths, { height: 160 });
    expect(strip.panels).toMatchObject(paths.map(() => ({ width: 90, height: 160 })));
    expect(await numbersIn(strip)).toEqual(paths.map(() => upTo(3)));
  });

  test('wide pixels are made square', async () => {
    const strip = await stripOf(
      await numberedMovie(newFile('a.mp4'), { frames: 3, args: ['-vf', 'setsar=2', ...H264] }),
    );
    expect(strip.panels[0]).toMatchObject({ width: 320, height: 90 });
    expect(await numbersIn(strip)).toEqual([upTo(3)]);
  });
});

test('trims and posters land on the very frame, deep among B-frames', async () => {
  const openGop = ['-x264-params', 'open-gop=1:bframes=3:b-adapt=0', '-output_ts_offset', '1.509'];
  const formats = { 'a.mp4': B_FRAMES, 'a.mkv': [...B_FRAMES, ...openGop], 'a.avi': ['-bf', '2'] };
  const paths = await moviesIn(formats, { ...TINY, frames: 150, fps: '30000/1001' });
  for (const [start, end] of [
    [1, 2],
    [94, 98],
    [119, 150],
  ]) {
    await expectNumbers(paths, upTo(end).slice(start), { trim: { start, end } });
  }
  for (const path of paths) {
    const poster = sharp(await posterOf(await openClip(path), 143, 180)).ensureAlpha();
    const { data, info } = await poster.raw().toBuffer({ resolveWithObject: true });
    expect(info).toMatchObject({ width: 360, height: 180 });
    expect(readNumber({ data, ...info }).number, path).toBe(143);
  }
});

describe('refusals name the file and the cause', () => {
  let movie;
  beforeAll(async () => {
    movie = await numberedMovie(newFile('a.mp4'), { frames: 2 });
  });

  test('a movie that is cut short', async () => {
    const formats = {
      'a.mp4': H264,
      'faststart.mp4': [...H264, '-movflags', 'faststart'],
      'a.mkv': H264,
      'a.avi': [],
      'a.gif': [],
    };
    for (const path of await moviesIn(formats, { frames: 60 })) {
      truncateSync(path, Math.floor(statSync(path).size * 0.7));
      await expect(openClip(path)).rejects.toThrow(`${path} is cut short`);
    }
  });

  test('one that is cut cleanly between two pictures', async () => {
    const jpeg = ['-c:v', 'mjpeg'];
    const formats = { 'a.mov': [...jpeg, '-movflags', 'faststart'], 'a.mkv': jpeg, 'a.avi': jpeg };
    const END_OF_JPEG = Buffer.from('ffd9', 'hex');
    for (const path of await moviesIn(formats, { frames: 9 })) {
      const bytes = readFileSync(path);
      truncateSync(path, bytes.indexOf(END_OF_JPEG, (bytes.length * 0.6) | 0) + END_OF_JPEG.length);
      await expect(openClip(path)).rejects.toThrow(`${path} is cut short`);
    }
  });

  test('damage in the middle of a movie', async () => {
    const path = await numberedMovie(newFile('a.mp4'), { frames: 60, args: H264 });
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.fill(0, (bytes.length * 0.5) | 0, (bytes.length * 0.6) | 0));
    await expect(stripOf(path)).rejects.toThrow(`${path} is cut short or damaged`);
  });

  test.each(['a.m4a', 'a.wav'])('%s, which is only sound', async (name) => {
    const path = newFile(name);
    await ffmpeg(['-f', 'lavfi', '-i', 'sine=d=0.2', path]);
    await expect(openClip(path)).rejects.toThrow(`${path} has sound but no picture`);
  });

  test.each([
    ['list.ffconcat', 'ffconcat version 1.0\nfile a.mp4\n', 'is a playlist'],
    ['list.mp4', 'ffconcat version 1.0\nfile a.mp4\n', 'is a playlist'],
    ['list.m3u8', '#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.mp4\n#EXT-X-ENDLIST\n', 'is a playlist'],
    ['list.png', 'ffconcat version 1.0\nfile a.mp4\n', 'is not an image'],
    ['notes.txt', 'Fix the elbow.\n'.repeat(99), 'is not media'],
    ['empty.mp4', '', 'is empty'],
  ])('%s', async (name, text, cause) => {
    const path = newFile(name);
    copyFileSync(movie, join(dirname(path), 'a.mp4'));
    writeFileSync(path, text);
    await expect(openClip(path)).rejects.toThrow(`${path} ${cause}`);
  });

  test('a path with nothing there', async () => {
    await expect(openClip('nowhere.mp4')).rejects.toThrow('nowhere.mp4: there is no such file');
  });
});
