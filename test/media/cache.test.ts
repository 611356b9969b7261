import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { pruneCache } from '../../src/main/media/cache-cap.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { colourTable } from '../../src/main/media/pictures/decode.ts';
import { posterOf } from '../../src/main/media/pictures/stills.ts';
import { buildStrip } from '../../src/main/media/strips/build.ts';
import { labelledStrip } from '../../src/main/media/strips/labels.ts';
import { withDraft } from '../../src/main/system/drafts.ts';
import { cachePath } from '../../src/main/system/places.ts';
import { numberedMovie, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { cacheFiles, ffmpegsOf, isRunning, newFile, numbersIn, stripOf } from './strips.ts';

let [old, next] = [];
beforeAll(async () => {
  old = await numberedMovie(newFile('old.mp4'), { frames: 8 });
  next = await numberedMovie(newFile('next.mp4'), { numbers: [7, 8, 9] });
});
afterEach(() => vi.unstubAllEnvs());

const reading = (path, processes) => processes.filter(({ spawnargs }) => spawnargs.includes(`file:${path}`));

test('no original is decoded twice, and no strip is built twice', async () => {
  const together = await ffmpegsOf(() => Promise.all([stripOf(old), stripOf(old)]));
  // One to read it, one to decode it, and one to encode the strip.
  expect(together).toHaveLength(3);
  const withNewTake = await ffmpegsOf(() => stripOf([old, next]));
  expect([old, next].map((path) => reading(path, withNewTake).length)).toEqual([0, 2]);
  expect(await ffmpegsOf(() => stripOf([next, { path: old, offset: 1 }], { blind: true }))).toHaveLength(1);

  const moved = newFile('moved.mp4');
  copyFileSync(old, moved);
  expect(await ffmpegsOf(() => stripOf([moved, next]))).toEqual([]);
  copyFileSync(next, moved);
  expect(await numbersIn(await stripOf(moved))).toEqual([[7, 8, 9]]);
});

test('entries of every kind are made again when they are cut short', async () => {
  vi.stubEnv('SWEATBOX_HOME', scratch());
  const fill = async () => {
    await labelledStrip(await stripOf(next), { before: 'v2' });
    await posterOf(await openClip(next), 1, 90);
    await colourTable({ primaries: 'smpte432', transfer: 'bt709' });
    return cacheFiles().map((path) => [path, readFileSync(path, 'base64')]);
  };
  const whole = await fill();
  for (const path of cacheFiles()) truncateSync(path, statSync(path).size - 2);
  const again = new Map(await fill());
  expect(whole.filter(([path, bytes]) => again.get(path) !== bytes).map(([path]) => path)).toEqual([]);
});

describe('the cap', () => {
  const entry = (name, minutesIdle) => {
    const [path, used] = [cachePath('media', name), new Date(Date.now() - minutesIdle * 60_000)];
    writeFileSync(path, Buffer.alloc(2 ** 20));
    utimesSync(path, used, used);
    return path;
  };

  test('takes proxies first, then the strips idle longest, and nothing in use', async () => {
    await stripOf(next);
    const paths = [
      entry('a.yuv', 5),
      entry('b.mp4', 300),
      entry('c.mp4', 90),
      entry('d.mp4', 30),
      entry('e.yuv', 0),
    ];
    for (const [cap, kept] of [
      ['6', 5],
      ['5', 4],
      ['4', 3],
      ['0', 2],
    ]) {
      vi.stubEnv('SWEATBOX_CACHE_MB', cap);
      await pruneCache();
      expect(paths.filter(existsSync)).toEqual(paths.slice(-kept));
    }
  });

  test("a build keeps to it, and sweeps up a dead process's drafts", async () => {
    const [dead] = await ffmpegsOf(() => stripOf({ path: next, offset: 1 }));
    const own = await withDraft(join(scratch(), 'a'), async (draft) => basename(draft));
    const draftOf = (pid) => own.replace(`-${process.pid}-`, `-${pid}-`);
    const paths = [entry('f.mp4', 90), entry(draftOf(dead.pid), 0), entry(draftOf(process.pid), 90)];
    vi.stubEnv('SWEATBOX_CACHE_MB', '0.01');
    await stripOf({ path: next, offset: 2 });
    expect(paths.map(existsSync)).toEqual([false, false, true]);
  });

  test('covers stills, test results and unpacked archives, but none that may still be open', async () => {
    const held = (shelf, name, hours) => {
      const path = cachePath(shelf, name);
      const file = name.endsWith('.json') ? path : join(path, 'bagit.txt');
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, 'x');
      utimesSync(path, ...Array(2).fill(new Date(Date.now() - hours * 3_600_000)));
      return path;
    };
    const old = [
      held('stills', 'a', 2),
      held('tests', 'b.json', 2),
      held('unzipped', 'c', 25),
      held('bags', 'd', 25),
    ];
    const open = [held('stills', 'e', 0), held('bags', 'f', 2)];
    await pruneCache();
    expect(old.filter(existsSync)).toEqual(old);
    vi.stubEnv('SWEATBOX_CACHE_MB', '0');
    await pruneCache();
    expect([...old, ...open].filter(existsSync)).toEqual(open);
  });

  test('one that is no number is refused', async () => {
    vi.stubEnv('SWEATBOX_CACHE_MB', '4 GB');
    await expect(pruneCache()).rejects.toThrow('SWEATBOX_CACHE_MB is "4 GB"');
  });
});

describe('a clip too long for a proxy', () => {
  test('is decoded as it is read, through skips and repeats', async () => {
    vi.stubEnv('SWEATBOX_HOME', scratch());
    vi.stubEnv('SWEATBOX_CACHE_MB', '0');
    const strip = await stripOf([
      { path: next, cycle: true, offset: 1 },
      { path: old, offset: -3 },
    ]);
    expect(await numbersIn(strip)).toEqual([[9, 7, 8, 9, 7], upTo(8).slice(3)]);
    expect(cacheFiles('.yuv')).toEqual([]);
  });

  test('is still refused if it is damaged', async () => {
    vi.stubEnv('SWEATBOX_CACHE_MB', '0');
    const path = await numberedMovie(newFile('a.mp4'), { frames: 60 });
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.fill(0, (bytes.length * 0.5) | 0, (bytes.length * 0.6) | 0));
    const processes = await ffmpegsOf(() =>
      expect(stripOf(path)).rejects.toThrow(`${path} is cut short or damaged`),
    );
    expect(processes.filter(isRunning)).toEqual([]);
  });
});

describe('cancelling', () => {
  const cancelledAt = (label) => {
    const controller = new AbortController();
    return {
      signal: controller.signal,
      report: (progress) => progress.label === label && controller.abort(),
    };
  };

  test.each([
    ['Decoding', '4096', 92, []],
    ['Building the strip', '4096', 94, ['.yuv']],
    ['Building the strip', '0', 96, []],
  ])(
    'during "%s" with a cap of %s leaves no process and no partial file',
    async (label, cap, height, finished) => {
      vi.stubEnv('SWEATBOX_CACHE_MB', cap);
      await openClip(old);
      const before = cacheFiles();
      const processes = await ffmpegsOf(() =>
        expect(stripOf(old, { height }, cancelledAt(label))).rejects.toMatchObject({ name: 'AbortError' }),
      );
      expect(processes).not.toEqual([]);
      expect(processes.filter(isRunning)).toEqual([]);
      const left = cacheFiles().filter((path) => !before.includes(path));
      expect(left.map((path) => extname(path))).toEqual(finished);
    },
  );

  test('does not fail another who wants the same strip', async () => {
    const inputs = [{ role: 'take', name: 'old', clip: await openClip(old), offset: 5 }];
    const [cancelled, other] = await Promise.allSettled([
      buildStrip({ inputs, height: 90 }, cancelledAt('Building the strip')),
      buildStrip({ inputs, height: 90 }),
    ]);
    expect(other.value.frames).toBe(13);
    expect(cancelled.status).toBe('rejected');
  });
});
