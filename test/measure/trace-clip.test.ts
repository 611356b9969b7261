import { globSync } from 'node:fs';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { boxOf } from '../../src/common/geometry.ts';
import { traceFiles } from '../../src/main/measure/trace-files.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { retimed } from '../../src/main/media/strips/schedule.ts';
import { traceClip } from '../../src/main/vision/trace/trace-clip.ts';
import { run, sweatbox, sweatboxJson } from '../support/cli.ts';
import { ffmpeg } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';
import { repainted, ring, savePng, sketch } from '../support/sketches.ts';
import { hasPeer, PYTHON, tracePeer } from '../support/trace-peer.ts';

const ball = (place) => sketch([ring(40 + 40 * place, 80, 25)]);
const noise = repainted(sketch([]), (_, x, y) => (x * x * 31 + y * y * 17 + x * y * 7) % 251);

/** Which ball each frame shows. */
function placesIn({ traces, exposure }) {
  return exposure.map((drawing) => Math.round((boxOf(traces[drawing].strokes.flat()).left - 10) / 40));
}

/** Each file is compressed in its own way, so that equal drawings have other bytes. A hole is a missing frame. */
async function folderOf(greys) {
  const folder = scratch();
  for (const [index, grey] of greys.entries())
    if (grey) await savePng(join(folder, `${index}.png`), grey, { compressionLevel: index % 10 });
  return folder;
}

async function movieOf(greys, name, options) {
  const path = join(scratch(), name);
  await ffmpeg(['-framerate', '25', '-i', join(await folderOf(greys), '%d.png'), ...options, path]);
  return openClip(path);
}

describe('a clip', () => {
  test('has one trace for each drawing, through holds, returns and missing frames', async () => {
    const folder = await folderOf([ball(0), ball(0), ball(1), null, ball(2), ball(0)]);
    await copyFile(join(folder, '2.png'), join(folder, '6.png'));
    const traced = await traceClip(await openClip(folder));
    expect(traced.traces).toHaveLength(3);
    expect(placesIn(traced)).toEqual([0, 0, 1, 1, 2, 0, 1]);
  });

  test('is traced as it is retimed, and then whole', async () => {
    const clip = await openClip(await folderOf([0, 1, 2, 3].map(ball)));
    const traced = await traceClip(retimed(clip, [0, 0, 0, 2]));
    expect([traced.traces.length, placesIn(traced)]).toEqual([2, [0, 0, 0, 2]]);
    expect(placesIn(await traceClip(clip))).toEqual([0, 1, 2, 3]);
  });

  test.each([
    ['lossy.mp4', ['-pix_fmt', 'yuv420p', '-crf', '26', '-g', '3']],
    ['exact.gif', []],
  ])('%s has its holds and its cycle found', async (name, options) => {
    const places = [0, 0, 1, 1, 2, 2, 0, 0, 1];
    const traced = await traceClip(await movieOf(places.map(ball), name, options));
    expect([traced.traces.length, placesIn(traced)]).toEqual([3, places]);
  });

  test('lines that boil by half a pixel in a lossy movie are not a hold', async () => {
    const greys = [60, 60, 60.5, 60.5, 59.5].map((radius) => sketch([ring(120, 80, radius)]));
    const { exposure } = await traceClip(await movieOf(greys, 'boil.mp4', ['-pix_fmt', 'yuv420p']));
    expect(exposure).toEqual([0, 0, 1, 1, 2]);
  });

  test('can be cancelled, and once traced is not traced again', async () => {
    const clip = await openClip(await folderOf([4, 3, 2, 1].map(ball)));
    const stop = new AbortController();
    const cancelled = traceClip(clip, {
      signal: stop.signal,
      report: ({ done }) => done === 2 && stop.abort(),
    });
    await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
    const reports = [];
    const work = { report: ({ done }) => reports.push(done) };
    expect(await traceClip(clip, work)).toEqual(await traceClip(clip, work));
    expect(reports).toEqual([0, 1, 2, 3]);
  });

  test('is refused by the name of the picture that is not line art', async () => {
    const greys = [ball(0), ball(0), noise, ball(1)];
    await expect(traceClip(await openClip(await folderOf(greys)))).rejects.toThrow(/2\.png is not line art/);
    await expect(traceClip(await movieOf(greys, 'a.mp4', []))).rejects.toThrow(
      /Frame \d of .*a\.mp4 is not line/,
    );
  });
});

describe('sweatbox trace', () => {
  test('gives an image alone, and a folder file by file', async () => {
    const folder = await folderOf([0, 1, 2].map(ball));
    const { images } = await sweatboxJson(['trace', join(folder, '1.png'), folder]);
    expect(images.map(({ path }) => path)).toEqual([1, 0, 1, 2].map((name) => join(folder, `${name}.png`)));
    expect(images[0]).toMatchObject({ recall: 1, pieces_kept: 1, strokes: images[2].strokes });
    expect(boxOf(images[0].strokes[0]).left).toBeCloseTo(55, -0.5);
  });

  test('exits with 1 for blank paper', async () => {
    const { code, stdout } = await sweatbox(['trace', await savePng(join(scratch(), 'a.png'), sketch([]))]);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/^FAIL .*no ink/)]);
  });

  test('refuses files that are cut short, empty or absent', async () => {
    const folder = await folderOf([null, ball(0)]);
    await writeFile(join(folder, 'cut.png'), (await readFile(join(folder, '1.png'))).subarray(0, 300));
    await writeFile(join(folder, 'empty.png'), '');
    for (const [name, cause] of [
      ['cut.png', 'cut short'],
      ['empty.png', 'empty'],
      ['none.png', 'no such file'],
    ])
      await expect(traceFiles([join(folder, name)])).rejects.toThrow(new RegExp(`${name}.* ${cause}`));
  });
});

describe.skipIf(!hasSamples)('real pictures', () => {
  test('all the line art keeps 98% of its ink and every piece', async () => {
    const traced = await traceFiles(globSync(sample('lineart/**/*.png')));
    expect(traced).toHaveLength(76);
    expect(traced.filter(({ recall, piecesKept }) => recall < 0.98 || piecesKept < 1)).toEqual([]);
  });

  test.each(['camel', 'dog', 'horsejump-high'])('the footage of the %s is refused', async (name) => {
    await expect(traceFiles([sample('footage', name, 'frames/00020.jpg')])).rejects.toThrow(/photograph/);
  });

  test.skipIf(!hasPeer).each(['smoke-explosion/00015.png', 'krita-walkcycle/0007.png'])(
    'scikit-image agrees on %s',
    async (name) => {
      const [traced] = await traceFiles([sample('lineart', name)]);
      const file = join(scratch(), 'trace.json');
      await writeFile(file, JSON.stringify(traced));
      const theirs = JSON.parse((await run(PYTHON, [tracePeer, 'score', traced.path, file])).stdout);
      expect(theirs.recall).toBeCloseTo(traced.recall, 2);
      expect(theirs).toMatchObject({ pieces_kept: 1, precision: expect.closeTo(1, 2) });
    },
  );
});
