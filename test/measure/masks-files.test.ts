import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { adoptFootageAndDoodle } from '../../src/main/lots/public/adopt.ts';
import { readSource } from '../../src/main/lots/source/source.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { blobsOf } from '../../src/main/vision/masks/blobs.ts';
import { cutOut } from '../../src/main/vision/masks/cut-out.ts';
import { readMatte } from '../../src/main/vision/masks/read-matte.ts';
import { outlineOf, pixelsOf, silhouetteOf } from '../../src/main/vision/masks/silhouette.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import {
  closed,
  compare,
  drawn,
  overlap,
  paintFrames,
  saved,
  shotOf,
  walk,
  walker,
} from '../support/masks.ts';
import { ffmpeg } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

const poses = walk(walker, 4);
const read = async (path) => readMatte(await openClip(path), {});
const fit = async (lot, take) => (await compare(lot, take, ['M3'])).M3;

let source;
let truth;
beforeAll(async () => {
  source = paintFrames(poses);
  truth = await read(source);
});

async function converted(folder, name, options) {
  const into = scratch();
  await ffmpeg(['-i', join(folder, '%d.png'), ...options.split(' '), join(into, name)]);
  return name.includes('%') ? into : join(into, name);
}

describe('the same silhouette is read from', () => {
  const PALETTE = '-vf split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse';
  test.each([
    ['black on white', { ink: '#000', paper: '#fff' }],
    ['white on transparency', { paper: '#0000' }],
    ['black on transparency', { ink: '#000', paper: '#0000' }],
    ['a dark palette colour', { ink: '#000080' }, '%d.png', PALETTE],
    ['grey labels of 0 and 1', {}, '%d.png', '-vf format=gray,lut=gt(val\\,127) -pix_fmt gray'],
    ['JPEG', {}, '%d.jpg', '-q:v 12'],
    ['a lossy movie', {}, 'matte.mp4', '-crf 32 -pix_fmt yuv420p'],
    ['a movie with alpha', { paper: '#0000' }, 'matte.mov', '-c:v qtrle'],
  ])('%s', async (_, colours, name?, options?) => {
    const painted = paintFrames(poses, colours);
    const matte = await read(name ? await converted(painted, name, options) : painted);
    expect(overlap(matte, truth)).toBeGreaterThan(0.97);
  });

  test('any two colours', async () => {
    const size = { width: 30, height: 20 };
    const subject = [5, 3, 9, 6, 4, 12];
    const colour = fc.uint8Array({ minLength: 3, maxLength: 3 });
    await fc.assert(
      fc.property(colour, colour, (paper, ink) => {
        fc.pre(paper.join() !== ink.join());
        const data = Uint8Array.from(
          [...pixelsOf(subject, size)].flatMap((is) => [...(is ? ink : paper), 255]),
        );
        expect(cutOut({ ...size, data, isLossy: false })).toEqual(subject);
      }),
    );
  });
});

test('runs, pieces and outlines keep every pixel of any shape', async () => {
  const size = { width: 9, height: 7 };
  await fc.assert(
    fc.property(fc.uint8Array({ minLength: 63, maxLength: 63, max: 1 }), (pixels) => {
      const silhouette = silhouetteOf(pixels, size);
      expect(pixelsOf(silhouette, size)).toEqual(pixels);
      const owner = new Uint8Array(63);
      for (const [index, { runs }] of blobsOf(silhouette).entries())
        for (const [place, is] of pixelsOf(runs, size).entries()) owner[place] += is * (index + 1);
      expect(owner.map(Math.sign)).toEqual(pixels);
      expect(owner.every((piece, place) => !piece || [piece, 0, undefined].includes(owner[place + 9]))).toBe(
        true,
      );
      for (const stroke of outlineOf(silhouette, size)) expect(stroke.at(-1)).toEqual(stroke[0]);
    }),
  );
});

test('a missing file is a frame with no mask, not a hold', async () => {
  const masks = paintFrames(poses);
  rmSync(join(masks, '2.png'));
  const { lot, warnings } = await createLot(scratch(), { source, masks });
  expect(warnings).toEqual(['1 frame has no mask. Tests skip those.']);
  expect((await fit(lot, await drawn(lot, poses.map(closed)))).details.no_mask).toBe(1);
});

describe('masks are refused, and no lot is made, when they are', () => {
  const noise = () => converted(source, '%d.png', '-vf noise=alls=80');
  test.each([
    ['a picture', noise, 'is a picture of many tones'],
    ['too few', () => paintFrames(poses.slice(1)), 'has 3 masks, but the footage has 4 frames'],
    ['numbered from 1', () => saved('m.json', { 4: poses[0] }), 'Number them from 0'],
    ['a shot', () => saved('m.json', shotOf(poses)), 'has "W" where a frame number should be'],
    [
      'not points',
      () => saved('m.json', { 1: [[[1, 'x']]] }),
      'in the polygons of frame 1: 0.0.1 must be a number',
    ],
    ['empty', () => saved('m.json', { 0: [] }), 'holds no polygon'],
  ])('%s', async (_, make, words) => {
    const folder = scratch();
    await expect(createLot(join(folder, 'lot'), { source, masks: await make() })).rejects.toThrow(words);
    expect(readdirSync(folder)).toEqual([]);
  });
});

test('masks come later without changing what is cited, and are then kept and checked', async () => {
  const { lot } = await createLot(scratch(), { source });
  const take = await drawn(lot, poses.map(closed));
  const { sha256 } = await readSource(lot);
  expect(await fit(lot, take)).toMatchObject({ status: 'not_applicable', needs: 'masks' });

  const typed = JSON.stringify(
    { ...poses },
    (_, value) => (typeof value === 'number' ? `${value}` : value),
    1,
  );
  const masks = saved('Masks.JSON', `\ufeff${typed.replaceAll('\n', '\r\n')}`);
  await sweatboxJson(['lot', 'new', lot.path, '--masks', masks]);
  expect(await readSource(lot)).toMatchObject({ sha256, reference: 'matched' });
  expect((await fit(lot, take)).value).toBeGreaterThan(0.97);

  await createLot(lot.path, { loose: true });
  await createLot(lot.path, { source, masks });
  expect((await readSource(lot)).reference).toBe('loose');
  await createLot(lot.path, { matched: true });
  await expect(createLot(lot.path, { masks: source })).rejects.toThrow('already has other masks');

  const stored = join(lot.path, 'source/added/masks/Masks.JSON');
  chmodSync(stored, 0o644);
  writeFileSync(stored, JSON.stringify(poses));
  expect((await checkLot(lot)).problems).toMatchObject([{ file: 'source/added/masks/Masks.JSON' }]);
  expect((await fit(lot, take)).summary).toContain('is not as it was recorded');
});

test('there is nothing to mask or match without footage', async () => {
  const { lot } = await createLot(scratch(), {});
  expect(await fit(lot, await drawn(lot, poses))).toMatchObject({ status: 'not_run', needs: 'footage' });
  await expect(createLot(lot.path, { masks: source })).rejects.toThrow('masks belong to footage');
  const { code, stderr } = await sweatbox(['lot', 'new', lot.path, '--matched']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('has no footage to match')]);
});

test("a shot's own masks serve, and say so, unless the footage is said to be loose", async () => {
  const { lot } = await createLot(scratch(), {});
  const take = await drawn(lot, poses.map(closed), { masks: poses });
  expect(await fit(lot, take)).toMatchObject({
    status: 'pass',
    warnings: [expect.stringContaining("take's own")],
  });
  await createLot(lot.path, { source });
  expect((await fit(lot, take)).status).toBe('not_applicable');
});

test("a public lot's masks serve before and after its footage is copied in, and it can be given others", async () => {
  const folder = scratch();
  const put = (name, content) => writeFileSync(join(folder, name), JSON.stringify(content));
  cpSync(source, join(folder, 'frames'), { recursive: true });
  put('item.json', { id: 'walker', title: 'Walker', kind: 'shot' });
  put('shot.json', shotOf(poses.map(closed), { masks: poses, footage: walk((f) => `frames/${f}.png`, 4) }));
  const lot = await openLot(folder);
  const found = async () => (await fit(lot, 'shot')).details;
  expect(await found()).toMatchObject({ masks: 'take', compared: 4 });
  put('masks.json', { 0: poses[0], 3: poses[3] });
  expect(await found()).toMatchObject({ masks: 'given', compared: 2 });
  await adoptFootageAndDoodle(lot);
  expect(await found()).toMatchObject({ masks: 'given', compared: 2 });
  const record = readFileSync(join(folder, 'source.json'));
  await createLot(folder, { masks: source });
  expect(await found()).toMatchObject({ masks: 'given', compared: 4 });
  expect(readFileSync(join(folder, 'source.json'))).toEqual(record);
});

describe('footage that is matched but has no masks', () => {
  const fence = (pan) => (pen, frame) => {
    Object.assign(pen, { fillStyle: '#9bd' }).fillRect(0, 0, 320, 180);
    pen.fillStyle = '#574';
    for (let x = -pan * frame; x < 320; x += 37) pen.fillRect(x, 10, 5, 160);
  };
  const film = (pose, pan, frames?) => paintFrames(walk(pose, frames), { ink: '#a42', paper: fence(pan) });
  const judge = async (footage) => {
    const { lot } = await createLot(scratch(), { source: footage, matched: true });
    return compare(lot, await drawn(lot, walk().map(closed)));
  };

  test('has them derived if it is locked off, despite its grain, and each result says so', async () => {
    const grainy = await converted(
      film(walker, 0),
      'film.mp4',
      '-vf noise=c0s=12:c0f=t,setpts=N/24/TB -r 24 -crf 18',
    );
    const results = await judge(grainy);
    for (const result of Object.values(results))
      expect(result).toMatchObject({ status: 'pass', warnings: [expect.stringContaining('derived')] });
    expect(results.M3.details.min).toBeGreaterThan(0.9);
  });

  test.each([
    ['camera moves', walker, 1],
    ['subject stays in one place', (frame) => walker(frame, { pan: 4 }), 0],
    ['subject stays in one place', () => walker(0), 0],
  ])('needs them where the %s (%#)', async (reason, pose, pan) => {
    const { M3 } = await judge(film(pose, pan, 8));
    expect(M3).toMatchObject({ status: 'not_run', needs: 'masks', summary: expect.stringContaining(reason) });
  });
});
