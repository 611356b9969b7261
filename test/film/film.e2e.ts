// The film in the studio, with its frames read back from the screen.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { addTake, createLot, decideTake, openLot, setSoundtrack } from '../../src/main/lots/index.ts';
import { button, expectAccessible, pick, submit, test } from '../studio/pages.ts';
import { sweatboxJson } from '../support/cli.ts';
import { ffmpeg, numberedMovie, numberedSequence, readNumber, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { countingSound, otioClip, otioGap, otioTrack, writeTimeline } from '../support/timelines.ts';

const SIZE = { width: 64, height: 36 };
/** Where a square take lies in the film's frame. */
const SQUARE = { x: 14, y: 0, width: 36, height: 36 };

let film;
let studio;

test.beforeEach(() => {
  process.env.SWEATBOX_HOME = scratch();
  film = scratch();
});
test.afterEach(() => studio.stop());

/** Each take is a numbered movie, named v1, v2… by its tag. */
async function shot(name, ...takes) {
  const { lot } = await createLot(join(film, name), {});
  for (const { tag, ...options } of takes) {
    const media = await numberedMovie(join(scratch(), 'take.mp4'), { frames: 12, tag, ...options });
    await addTake(lot, { name: `v${tag}`, media, author: 'animator' });
  }
  return lot;
}

async function open(page, place) {
  studio = await serveStudio(film);
  await page.addInitScript(({ width, height }) => {
    // The film's own frame, without the stage around it.
    window.filmFrame = () => {
      const screen = document.querySelector('.player-stage canvas');
      const pen = new OffscreenCanvas(width, height).getContext('2d');
      if (screen?.width) {
        const across = Math.min(screen.width, (screen.height * width) / height);
        const down = (across * height) / width;
        pen.drawImage(
          screen,
          (screen.width - across) / 2,
          (screen.height - down) / 2,
          across,
          down,
          0,
          0,
          width,
          height,
        );
      }
      return [...pen.getImageData(0, 0, width, height).data];
    };
  }, SIZE);
  await page.goto(`${studio.url}#${place}`);
}

/** "2:7" for frame 7 of the take with tag 2. */
function readFrame(data) {
  const isBlack = (values) => values.every((value, at) => (at % 4 === 3 ? value === 255 : value < 20));
  // A numbered frame's lower half is its negative, so only a bar is black in both.
  const hasBars = [4, 22].every((row) => data[4 * (row * SIZE.width + 2) + 1] < 20);
  const found = readNumber({ ...SIZE, data }, hasBars ? SQUARE : undefined);
  if (found) return `${found.tag}:${found.number}`;
  return isBlack(data) ? 'black' : data[3] === 255 && data[1] > 20 && data[1] < 60 ? 'slate' : 'nothing';
}

const expectFrame = (page, frame) =>
  expect.poll(async () => readFrame(await page.evaluate(() => filmFrame()))).toBe(frame);
const run = (tag, ...numbers) => numbers.map((number) => `${tag}:${number}`);
const rows = (page) => page.getByRole('navigation', { name: 'Shots' }).getByRole('listitem');
const expectOrder = (page, names) => expect(rows(page).locator('bdi:first-child')).toHaveText(names);
const playhead = (page) => page.getByRole('slider', { name: 'Frame' });

/** Presses `key`, and returns the next `count` frames that are named, each with what is then on the screen. */
async function record(page, count, key) {
  await playhead(page).evaluate((slider) => {
    window.watching?.disconnect();
    window.seen = [];
    window.watching = new MutationObserver(() => seen.push([slider.ariaValueNow - 1, filmFrame()]));
    watching.observe(slider, { attributeFilter: ['aria-valuenow'] });
  });
  await page.keyboard.press(key);
  await page.waitForFunction((count) => seen.length >= count, count);
  const seen = JSON.parse(await page.evaluate((count) => JSON.stringify(window.seen.slice(0, count)), count));
  return seen.map(([frame, data]) => [frame, readFrame(data)]);
}

test("a film goes from an editor's timeline to a delivery, with the right frame on both sides of every cut", async ({
  page,
}) => {
  const first = await shot('sh010', { tag: 1 }, { tag: 2 });
  await decideTake(first, { take: 'v1', decision: 'approved', by: 'lead' });
  const drawings = { frames: 6, tag: 3, width: 90, height: 90, name: (index) => `a.${1001 + index}.png` };
  await addTake(await shot('sh020'), {
    name: 'rough',
    media: await numberedSequence(scratch(), drawings),
    fps: '12/1',
  });
  await shot('sh030', { tag: 4, fps: '30', width: 320, height: 180 });
  await createLot(join(film, 'sh040'), {
    source: await numberedMovie(join(scratch(), 'phone.mp4'), { tag: 5 }),
  });
  await shot('sh045', { tag: 6 });
  const clips = [
    otioClip('SH030_v4.mov', 4, 4),
    otioClip('sh010_anim', 86_405, 3, { begins: 86_400 }),
    otioGap(1),
    otioClip('sh020', 2, 6),
    otioClip('The phone', 20, 2),
    otioClip('sh050 (LAY1)', 0, 2),
    otioClip('sh010', 10, 3),
  ];
  const expected = [
    ...run(4, 5, 6, 8, 9),
    ...run(1, 5, 6, 7),
    'black',
    ...run(3, 1, 1, 2, 2, 3, 3),
    ...run(5, 20, 21),
    'slate',
    'slate',
    ...run(1, 10, 11, 11),
  ];
  await open(page, '/');
  await page.getByRole('link', { name: 'Film', exact: true }).click();
  await expectOrder(page, ['sh010', 'sh020', 'sh030', 'sh040', 'sh045']);

  await button(page, 'Edit').click();
  await page.getByRole('button', { name: /^Follow an editor/ }).click();
  const wrong = join(scratch(), 'reel.edl');
  writeFileSync(wrong, 'TITLE: Reel 1');
  await pick(page, 'Timeline', 'File', wrong);
  await expect(page.getByRole('alert')).toContainText(/^reel\.edl is an EDL/);
  await pick(page, 'Timeline', 'File', writeTimeline(join(scratch(), 'edit.otio'), otioTrack(clips)));
  await expect(page.getByLabel('Make the 2 missing lots')).toBeChecked();
  await page.getByLabel('Lot of The phone').fill('sh040');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Make the missing lot')).toBeChecked();
  await expect(page.getByRole('dialog')).toContainText('left out of the film: sh045');
  await expectAccessible(page);
  await submit(page, 'Use this timeline');
  await expectOrder(page, ['sh030', 'sh010', 'Gap', 'sh020', 'sh040', 'sh050', 'sh010']);

  await rows(page).first().click();
  for (const [frame, shown] of expected.entries()) {
    await expect(playhead(page)).toHaveAttribute('aria-valuenow', String(frame + 1));
    await expectFrame(page, shown);
    await page.keyboard.press('ArrowRight');
  }
  for (const key of ['l', 'j']) {
    const played = await record(page, 2 * expected.length, key);
    expect(played).toEqual(played.map(([frame]) => [frame, expected[frame]]));
    await page.keyboard.press('k');
  }

  await rows(page).nth(3).click();
  for (const _ of upTo(3)) await page.keyboard.press('ArrowRight');
  await expectFrame(page, '3:2');
  await page.getByLabel('Note on frame 1003 of rough').fill('The foot slides');
  await page.keyboard.press('Escape');
  await page.keyboard.press('d');
  const { x, y, width, height } = await page.locator('.player-stage canvas').boundingBox();
  const side = Math.min(height, (width * 9) / 16);
  await page.mouse.click(x + width / 2 - side / 4, y + height / 2 + side / 4);
  await expect
    .poll(async () => (await sweatboxJson(['note', 'list', join(film, 'sh020')])).notes)
    .toMatchObject([
      {
        take: 'rough',
        frame: 2,
        text: 'The foot slides',
        sketch: [{ points: [[expect.closeTo(0.25, 1), expect.closeTo(0.75, 1)]] }],
      },
    ]);
  await expectAccessible(page);

  const out = join(scratch(), 'delivery');
  await button(page, 'Deliver').click();
  await page.getByLabel('Folder to write').fill(out);
  await button(page.getByRole('dialog'), 'Deliver').click();
  await expect(page.getByRole('dialog')).toContainText('included but not approved');
  const pixels = await ffmpeg([
    '-i',
    join(out, 'cut.mp4'),
    '-fps_mode',
    'passthrough',
    '-s',
    '64x36',
    '-f',
    'rawvideo',
    '-pix_fmt',
    'rgba',
    '-',
  ]);
  const bytes = 4 * SIZE.width * SIZE.height;
  const delivered = upTo(pixels.length / bytes).map((frame) =>
    readFrame([...pixels.subarray(frame * bytes, (frame + 1) * bytes)]),
  );
  expect(delivered).toEqual(
    expected.map((shown) => (shown === 'slate' ? expect.stringMatching(/slate|nothing/) : shown)),
  );
  expect(readFileSync(join(out, 'notes.csv'), 'utf8')).toContain('The foot slides');
  const again = await sweatboxJson(['film', 'import', film, join(out, 'cut.otio'), '--dry-run']);
  expect(again.clips.map(({ lot, trim }) => ({ lot, trim }))).toEqual(
    JSON.parse(readFileSync(join(film, 'film.json'), 'utf8')).shots,
  );
});

test('shots are dragged, moved by key and trimmed, and a lot leads to its neighbours @long', async ({
  page,
}) => {
  for (const [name, tag] of [
    ['sh10', 3],
    ['sh2', 2],
    ['sh1', 1],
    ['sh20', 4],
  ])
    await shot(name, { tag });
  await open(page, '/film');
  await expectOrder(page, ['sh1', 'sh2', 'sh10', 'sh20']);
  await rows(page)
    .nth(2)
    .dragTo(rows(page).first(), { targetPosition: { x: 100, y: 5 } });
  await expectOrder(page, ['sh10', 'sh1', 'sh2', 'sh20']);
  await expectFrame(page, '1:0');
  await page.keyboard.press('Alt+ArrowDown');
  await expectOrder(page, ['sh10', 'sh2', 'sh1', 'sh20']);
  await button(page, 'Leave out of the film').click();
  await expectOrder(page, ['sh10', 'sh2', 'sh20']);
  await button(page, 'Undo the last edit').click();
  await expectOrder(page, ['sh10', 'sh2', 'sh1', 'sh20']);
  await rows(page).nth(2).click();
  await expectFrame(page, '1:0');
  await button(page, 'Trim').click();
  await page.getByLabel('First frame', { exact: true }).and(page.getByRole('spinbutton')).fill('4');
  await submit(page, 'Trim');
  await expectFrame(page, '1:4');
  await page.reload();
  await expectFrame(page, '1:4');

  await page.getByRole('link', { name: 'sh1', exact: true }).click();
  await page.getByRole('link', { name: 'Previous shot: sh2' }).click();
  await expect(page.getByRole('link', { name: 'Next shot: sh1' })).toBeVisible();
  await page.getByRole('link', { name: 'Play between its neighbours' }).click();
  const loop = [...run(3, ...upTo(12)), ...run(2, ...upTo(12)), ...run(1, ...upTo(12).slice(4))];
  const played = await record(page, 48, 'Shift');
  expect(played).toEqual(played.map(([frame]) => [frame, loop[frame]]));
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);
});

test('dailies go by the keyboard alone, swap takes while playing, and remember what was seen @long', async ({
  page,
}) => {
  await decideTake(await shot('a', { tag: 1 }, { tag: 2, frames: 18 }), {
    take: 'v1',
    decision: 'approved',
    by: 'lead',
  });
  await shot('b', { tag: 3 });
  await decideTake(await shot('c', { tag: 4 }), { take: 'v4', decision: 'approved', by: 'director' });
  await shot('d');
  await open(page, '/film/dailies');
  await expectOrder(page, ['a', 'b', 'c']);
  await expectFrame(page, '2:0');
  await page.keyboard.press('Space');
  for (const tag of [1, 2]) {
    await page.keyboard.press('s');
    await expect(page.getByRole('img', { name: `a: v${tag}` })).toBeVisible();
    const played = await record(page, 20, 'Shift');
    expect(played).toEqual(played.map(([frame]) => [frame, `${tag}:${frame}`]));
  }

  await page.keyboard.press('y');
  await page.getByLabel('Your name').pressSequentially('lead');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('img', { name: 'b: v3' })).toBeVisible();
  await expect(page.getByLabel(/^Note on frame \d+ of v3/)).toBeVisible();
  await page.keyboard.press('e');
  await page.keyboard.type('Too early');
  const frame = Number(readFrame(await page.evaluate(() => filmFrame())).split(':')[1]);
  await page.keyboard.press('Escape');
  await page.keyboard.press('r');
  await page.getByLabel(/^What should change/).press('Enter');
  await expect(page.getByRole('img', { name: 'c: v4' })).toBeVisible();
  await expect(page.getByText('Every take has its answer.')).toBeVisible();
  await expect(page.getByText('New', { exact: true })).toHaveCount(0);
  await expectOrder(page, ['a', 'b', 'c']);
  expect((await sweatboxJson(['note', 'list', join(film, 'b')])).notes).toContainEqual(
    expect.objectContaining({ take: 'v3', frame, text: 'Too early' }),
  );
  const { shots } = await sweatboxJson(['film', 'show', film]);
  expect(shots.map(({ lot: { cut } }) => `${cut.take} ${cut.state}`)).toEqual([
    'v2 approved',
    'v3 changes_asked',
    'v4 approved',
    'null no_take',
  ]);

  await page.reload();
  await expect(page.getByText('Nothing new today')).toBeVisible();
  await addTake(await openLot(join(film, 'b')), {
    name: 'v5',
    media: await numberedSequence(scratch(), { tag: 5 }),
  });
  await expectFrame(page, '5:0');
  await page.getByRole('link', { name: /^Notes/ }).click();
  await page.getByText('Too early').click();
  await expectFrame(page, `3:${frame}`);
});

test('a damaged order is mended, a double click leaves out one shot, and what was asked for stays in sight', async ({
  page,
}) => {
  await shot('a');
  const asked = { take: 'v1', decision: 'changes_asked', by: 'lead', remark: 'Too floaty' };
  await decideTake(await shot('b', { tag: 1 }, { tag: 2 }), asked);
  writeFileSync(join(film, 'film.json'), '<<<<<<< HEAD');
  await open(page, '/film');
  await button(page, 'Go back to natural order').click();
  await expectOrder(page, ['a', 'b']);
  await button(page, 'Leave out of the film').click();
  await expect(page.getByText('lead asked for changes to v1: Too floaty')).toBeVisible();
  await button(page, 'Leave out of the film').dispatchEvent('click', { detail: 2 });
  await button(page, 'Undo the last edit').click();
  await expectOrder(page, ['a', 'b']);
});

test('only shots near the playhead are loaded, and a damaged one does not stop the film @long', async ({
  page,
}) => {
  const { path } = await shot('sh1', { tag: 1, frames: 48 });
  for (const number of upTo(39)) cpSync(path, join(film, `sh${number + 2}`), { recursive: true });
  const { path: damaged } = await shot('sh1b', { tag: 2 });
  await numberedMovie(join(scratch(), 'other.mp4'), { tag: 3 }).then((other) =>
    cpSync(other, join(damaged, 'takes/v2/media/take.mp4')),
  );
  const opened = [];
  page.on('request', (request) => request.url().endsWith('/film/stream') && opened.push(request));
  await open(page, '/film');
  await expectFrame(page, '1:0');
  await page.keyboard.press('ArrowDown');
  await expectFrame(page, 'slate');
  await expect(page.getByRole('alert')).toContainText('is not as it was recorded');
  await page.keyboard.press('Space');
  await expect(page.getByRole('img', { name: 'sh2: v1' })).toBeVisible();
  expect(new Set(opened.map((request) => request.postData())).size).toBeLessThan(10);
});

test("each shot's sound starts where the last one ends, and the film's track takes their place @long", async ({
  page,
}) => {
  await setSoundtrack(await shot('a', { tag: 1, frames: 48 }), { media: await countingSound(100) });
  await setSoundtrack(await shot('b', { tag: 2, frames: 48 }), { media: await countingSound(200) });
  await sweatboxJson(['film', 'trim', film, 'b', '5-40']);
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function (when, offset, ...rest) {
      const valueAt = (seconds) =>
        Math.round(this.buffer.getChannelData(0)[Math.ceil(seconds * 48_000) + 1] * 2 ** 15);
      heard.push({
        begins: when - offset,
        seconds: this.buffer.duration,
        first: valueAt(0),
        value: valueAt(offset),
      });
      start.call(this, when, offset, ...rest);
    };
  });
  await open(page, '/film');
  const expectJoin = async (before, after) => {
    await page.keyboard.press('Home');
    await expectFrame(page, '1:0');
    await page.evaluate(() => heard.splice(0));
    await page.keyboard.press('Space');
    const pair = await page.waitForFunction(
      ([before, after]) =>
        heard
          .map((each, at) => [each, heard[at + 1]])
          .find(([a, b]) => a.first === before && b?.first === after),
      [before, after],
    );
    const [a, b] = await pair.jsonValue();
    expect(b.begins - a.begins).toBeCloseTo(a.seconds, 6);
    await page.keyboard.press('Space');
  };
  await expectJoin(100, 205);
  await rows(page).nth(1).click();
  await expectFrame(page, '2:5');
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => page.evaluate(() => heard.at(-1).value)).toBe(206);

  await button(page, 'Edit').click();
  await page.getByRole('button', { name: /^Give the film one sound/ }).click();
  await pick(page, 'Sound', 'File', await countingSound(300));
  await submit(page, 'Add the soundtrack');
  await playhead(page).focus();
  await expectJoin(300, 348);
});
