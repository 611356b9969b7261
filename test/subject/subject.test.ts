// All that needs no model.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { describeTrouble } from '../../src/common/subject.ts';
import { checkLot } from '../../src/main/catalog/index.ts';
import {
  createLot,
  findMasks,
  followedMasksFile,
  readFollowed,
  readSource,
  saveFollowed,
} from '../../src/main/lots/index.ts';
import { openClip } from '../../src/main/media/index.ts';
import { reachOf, troublesOf } from '../../src/main/subject/follow.ts';
import {
  addWeights,
  exportMasks,
  hasWeights,
  openFollowable,
  weightsPath,
} from '../../src/main/subject/index.ts';
import { findCuts, findMover } from '../../src/main/subject/motion.ts';
import { Reel } from '../../src/main/subject/reel.ts';
import { overlap, silhouetteIn, viewAround } from '../../src/main/subject/shapes.ts';
import { boundsOf, fillMatte, readMatte } from '../../src/main/vision/index.ts';
import { sweatbox } from '../support/cli.ts';
import { serveFiles } from '../support/doodles.ts';
import { filmedOn } from '../support/filmed.ts';
import { closed, compare, drawn, paintFrames, SIZE, walk, walker } from '../support/masks.ts';
import { upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

const block = (left, top, width, height) => upTo(height).flatMap((row) => [top + row, left, left + width]);
const film = (frames, paper) => paintFrames(Array(frames).fill([]), { paper });
const walking = (pen, frame) => filmedOn(pen, walker(frame), 0);
const newLot = async (request) =>
  (await createLot(join(scratch(), 'walk'), { source: film(8, walking), ...request })).lot;

describe('the download', () => {
  test.each([
    ['is missing', undefined, /status 404/],
    ['is another file', Buffer.alloc(5000), /is not the whole of SAM/],
    [
      'is cut',
      (response) =>
        response.setHeader('content-length', 9000).write('x'.repeat(500), () => response.destroy()),
      /broke off/,
    ],
  ])('keeps nothing of a model that %s', async (_, file, message) => {
    using server = await serveFiles({ '/model': file });
    await expect(addWeights(`${server.origin}/model`)).rejects.toThrow(message);
    expect(readdirSync(dirname(weightsPath()))).toEqual([]);
  });

  test('reports its progress, and keeps nothing when it is stopped', async () => {
    using server = await serveFiles({ '/model': (response) => response.write('x'.repeat(500)) });
    const stop = new AbortController();
    const work = { signal: stop.signal, report: (progress) => stop.abort(progress) };
    await expect(addWeights(`${server.origin}/model`, work)).rejects.toMatchObject({
      done: 500,
      total: 155_908_064,
    });
    expect(readdirSync(dirname(weightsPath()))).toEqual([]);
  });

  test('a damaged model is not taken for the model', async () => {
    writeFileSync(weightsPath(), 'half');
    expect(await hasWeights()).toBe(false);
    rmSync(weightsPath());
  });
});

test('the command refuses what it cannot do, before it needs the model', async () => {
  const [{ path }, bare] = [await newLot(), await newLot({ source: undefined })];
  const still = await newLot({ source: film(4, (pen) => filmedOn(pen, [], 0)) });
  const cases = [
    [[path, '--click', '62,60'], /156 MB from huggingface.co.*sweatbox subject --download/],
    [[path, '--click', '400,60'], /outside the picture's 320×180/],
    [[path, '--click', '62'], /is not a place/],
    [[path, '--box', '300,0,40,40'], /must lie within/],
    [[path, '--not', '5,5'], /Click on what is to be followed/],
    [[path, '--click', '62,60', '--frame', '8'], /no frame 8. It runs from 0 to 7/],
    [[path, '--click', '62,60', '--correct'], /No subject has been followed/],
    [[path, '--click', '62,60', '-o', path], /is in use/],
    [[path], /Something moves against the background here: --frame 0 --box/],
    [[still.path], /may be no subject/],
    [[bare.path, '--click', '1,1'], /has no footage/],
    [['--click', '1,1'], /Name the lot/],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await sweatbox(['subject', ...args]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  }
}, 120_000);

describe('with no model, the footage shows', () => {
  const cutsIn = async (paper) => findCuts(await openClip(film(16, paper), {}), { start: 2, end: 16 }, {});
  const panning = (pen, frame) => filmedOn(pen, walker(frame), 7 * frame);

  test('a cut, but not a pan, a flash or wild movement on fours', async () => {
    const elsewhere = (pen, frame) => {
      pen.setTransform(-1.5, 0, 0, -1.5, SIZE.width, SIZE.height);
      walking(pen, frame);
    };
    const flash = (pen) => Object.assign(pen, { fillStyle: '#fff' }).fillRect(0, 0, SIZE.width, SIZE.height);
    expect(await cutsIn((pen, frame) => (frame < 9 ? panning : elsewhere)(pen, frame))).toEqual([9]);
    expect(await cutsIn((pen, frame) => (frame === 9 ? flash : panning)(pen, frame))).toEqual([]);
    expect(await cutsIn((pen, frame) => (frame & 4 ? elsewhere : panning)(pen, frame & 12))).toEqual([]);
  });

  test('what moves against a panning background, and nothing in a pan alone', async () => {
    const moverIn = async (paper) => findMover(await openClip(film(3, paper), {}), 0);
    const { x, width } = await moverIn((pen, frame) => filmedOn(pen, walker(20 + frame), 3 * frame));
    // The walker stands from 102 to 182.
    expect(x).toBeGreaterThanOrEqual(70);
    expect(x + width).toBeLessThanOrEqual(220);
    expect(await moverIn((pen, frame) => filmedOn(pen, [], 3 * frame))).toBeNull();
  });
});

describe('a click spreads', () => {
  const sound = { silhouette: block(100, 50, 40, 40), isDoubtful: false };
  const sightings = (doubtful = []) =>
    new Map(upTo(40).map((place) => [place, { ...sound, isDoubtful: doubtful.includes(place) }]));

  test('to the ends of its shot, half way to another click, and on through doubt', () => {
    expect(reachOf(20, [0, 10, 30, 40], [5], new Map())).toEqual([10, 29]);
    expect(reachOf(20, [0, 40], [0, 20], sightings())).toEqual([10, 39]);
    expect(reachOf(20, [0, 40], [0, 30], sightings([3, 7, 8, 9]))).toEqual([7, 25]);
  });

  test('never over a cut or another click', () => {
    const place = fc.integer({ min: 0, max: 39 });
    return fc.assert(
      fc.property(place, fc.array(place), fc.array(place), fc.array(place), (at, cuts, clicked, doubtful) => {
        const [first, last] = reachOf(at, [0, ...cuts, 40], clicked, sightings(doubtful));
        expect(first >= 0 && first <= at && last >= at && last < 40).toBe(true);
        expect(cuts.filter((cut) => cut > first && cut <= last)).toEqual([]);
        expect(clicked.filter((other) => other !== at && other >= first && other <= last)).toEqual([]);
      }),
    );
  });

  test('and each kind of trouble has its own words', () => {
    const [gone, atEdge] = [[], block(290, 50, 30, 40)].map((silhouette) => ({ ...sound, silhouette }));
    const seen = [sound, gone, gone, sound, { ...sound, isDoubtful: true }, atEdge, gone, gone, undefined];
    const troubles = troublesOf(seen, { start: 0, end: 9 }, SIZE);
    expect(
      troubles.map(
        (trouble) => describeTrouble(trouble, { cuts: [8] }, (frame) => frame + 1).split(/[.,]/)[0],
      ),
    ).toEqual([
      'The subject is hidden or was lost on frames 2 to 3',
      'The outline is in doubt on frame 5',
      'The subject is out of the picture on frames 7 to 8',
      'The footage cuts at frame 9',
    ]);
  });
});

test("the model's view holds the subject, and its mask comes back to the same place", () => {
  const size = { width: 854, height: 480 };
  const between = (min, max) => fc.integer({ min, max });
  return fc.assert(
    fc.property(
      between(0, 650),
      between(0, 280),
      between(60, 200),
      between(60, 200),
      (x, y, width, height) => {
        const subject = block(x, y, width, height);
        const view = viewAround(subject, size);
        const logits = Float32Array.from({ length: 128 ** 2 }, (_, at) => {
          const across = view.x + (((at % 128) + 0.5) * view.width) / 128;
          const down = view.y + (((at >> 7) + 0.5) * view.height) / 128;
          return Math.min(across - x, x + width - across, down - y, y + height - down);
        });
        expect(overlap(silhouetteIn({ logits, view }), subject, size)).toBeGreaterThan(0.99);
        expect(boundsOf(silhouetteIn({ logits, view }))).toEqual(boundsOf(subject));
      },
    ),
    { numRuns: 20 },
  );
});

test('a reel gives the right picture in either direction, two steps on and one back', async () => {
  const shaded = (pen, frame) =>
    Object.assign(pen, { fillStyle: `rgb(${4 * frame} 0 0)` }).fillRect(0, 0, SIZE.width, SIZE.height);
  const reel = new Reel(await openClip(film(60, shaded), {}), { start: 1, end: 60 });
  const outwards = (way) => upTo(14).flatMap((step) => [2, 1].map((on) => 30 + way * (2 * step + on)));
  for (const place of [30, ...outwards(-1), 1, ...outwards(1), 59])
    expect((await reel.picture(place))[0]).toBe(4 * place);
});

describe('followed masks', () => {
  const facts = { model: 'A model', span: { start: 0, end: 8 }, prompts: [], cuts: [], troubles: [] };
  const masksOf = (late) => paintFrames(walk((frame) => walker(frame + late), 8));
  const follow = async (lot, late, base = null) =>
    saveFollowed(lot, await readMatte(await openClip(masksOf(late), {}), {}), facts, base);

  test('make the footage matched, can be made again, and give way to masks from files', async () => {
    const lot = await newLot();
    const take = await drawn(lot, walk(walker, 8).map(closed));
    const pose = async () => (await compare(lot, take, ['M3'])).M3.status;
    const first = await follow(lot, 0);
    expect([(await readSource(lot)).reference, await pose()]).toEqual(['matched', 'pass']);
    await follow(lot, 20, first);
    expect([await pose(), existsSync(join(lot.path, followedMasksFile(first)))]).toEqual(['fail', true]);
    await expect(follow(lot, 3, first)).rejects.toThrow('were changed while');
    expect((await createLot(lot.path, { masks: masksOf(0) })).changed).toEqual(['masks']);
    expect([await pose(), await readFollowed(lot)]).toEqual(['pass', null]);
  });

  test('are too rough to fail a landing by one frame', async () => {
    const lot = await newLot({ source: film(48, walking) });
    await saveFollowed(lot, await fillMatte(walk(), 'walk', SIZE, {}), facts, null);
    const lateBy = async (late) =>
      (
        await compare(
          lot,
          await drawn(
            lot,
            walk((frame) => closed(walker(frame - late))),
          ),
          ['M9'],
        )
      ).M9.status;
    expect([await lateBy(1), await lateBy(2), await lateBy(3)]).toEqual(['pass', 'not_run', 'fail']);
  });

  test('leave loose footage loose', async () => {
    const lot = await newLot({ loose: true });
    const { sha256 } = await follow(lot, 0);
    expect([(await readSource(lot)).reference, (await findMasks(lot)).digest]).toEqual([
      'loose',
      `sha256:${sha256}`,
    ]);
  });

  test('are written out white on black, unless they have been altered', async () => {
    const [lot, folder] = [await newLot(), scratch()];
    const file = followedMasksFile(await follow(lot, 0));
    expect(await exportMasks(lot, await openFollowable(lot), folder)).toBe(8);
    const { data, info } = await sharp(join(folder, '00007.png'))
      .greyscale()
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect([info.width, data[60 * 320 + 125], data[60 * 320 + 135], new Set(data).size]).toEqual([
      320, 255, 0, 2,
    ]);

    const [path, copy] = [join(lot.path, file), join(scratch(), 'copy')];
    cpSync(path, copy);
    rmSync(path);
    writeFileSync(path, readFileSync(copy, 'utf8').replace('[40,', '[41,'));
    await expect(exportMasks(lot, await openFollowable(lot), scratch())).rejects.toThrow(
      'is not as it was recorded',
    );
    expect((await checkLot(lot)).problems.map((problem) => problem.file)).toEqual([file]);
  });
});
