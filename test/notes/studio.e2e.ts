import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'playwright/test';
import sharp from 'sharp';
import { button, expectAccessible, expectShowing, link, submit, test } from '../studio/pages.ts';
import { beepFile } from '../support/beeps.ts';
import { sweatboxJson } from '../support/cli.ts';
import { movies, TAGS } from '../support/movies.ts';
import { readNumber } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';

let env;
let lot;
let studio;

const run = (...args) => sweatboxJson(args, { env });
const notes = async () => (await run('note', 'list', lot, '--state', 'all')).notes;

test.beforeEach(async ({ page }) => {
  env = { SWEATBOX_HOME: scratch() };
  lot = join(scratch(), 'walk');
  await run('lot', 'new', lot);
  await run('take', 'add', lot, 'v1', (await movies()).old);
  studio = await serveStudio(lot, env);
  await page.goto(studio.url);
  await link(page, /walk/).click();
  await expectShowing(page, ['old', 0]);
});
test.afterEach(() => studio.stop());

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test('a note on a range follows to the next take, flips to its old drawing, and is answered and closed', async ({
  page,
}) => {
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowRight', 'd');
  await expectShowing(page, ['old', 3]);
  await page.locator('.note-layer').click({ force: true });
  await page.getByLabel('Note on frame 3 of v1').fill('The knee pops');
  await page.getByLabel('Until frame').fill('6');
  const note = page.getByRole('list', { name: 'Notes' }).getByRole('listitem').first();
  await expect(note).toContainText('Frames 3–6 of v1 · Unsigned');
  await page.getByLabel('Who are you?').fill('lead');
  await button(page, 'Sign my notes').click();
  await expect(note).toContainText('of v1 · lead');

  await run('take', 'add', lot, 'v2', (await movies()).new);
  await expectShowing(page, ['old', 3], ['new', 3]);
  await press(page, 'Home', "'", 'ArrowRight', 'b');
  await expectShowing(page, ['old', 4], ['new', 4]);
  const old = page.getByRole('img', { name: 'Frame 4 of v1' });
  const png = await (await page.request.get(await old.getAttribute('src'))).body();
  const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  expect(readNumber({ data, ...info })).toEqual({ tag: TAGS.old, number: 4 });
  await press(page, 'b');
  await expect(old).toBeHidden();
  await expect(page.locator('[data-carried=true] path')).toHaveCount(1);

  await button(note, 'Reply').click();
  await page.keyboard.type('Eased it');
  await expectAccessible(page);
  await button(note, 'Mark done').dblclick();
  await expect(note).toContainText('lead marked it done in v2: Eased it');
  await expect(page.locator('[data-carried=true]')).toHaveCount(0);
  expect(await notes()).toMatchObject([
    { frame: 3, last_frame: 6, author: 'lead', state: 'done', replies: [{}] },
  ]);
});

test('in the wipe, lines go on the new take, E types, and a note can be on all frames', async ({ page }) => {
  await run('take', 'add', lot, 'v2', (await movies()).new);
  await expectShowing(page, ['old', 0], ['new', 0]);
  await press(page, 'w', 'e');
  await page.keyboard.type('Too');
  await press(page, 'Home', 'Escape', 'e');
  await page.keyboard.type(' slow');
  await button(page, 'All frames').click();
  await press(page, 'd');
  await page.locator('.note-layer').click({ force: true, position: { x: 60, y: 60 } });
  await expect.poll(notes).toMatchObject([
    { take: 'v2', frame: null, text: 'Too slow' },
    { take: 'v2', frame: 0, sketch: [{ colour: 'red' }] },
  ]);
});

test("the film's list is narrowed, answered in place, and kept up to date @long", async ({ page }) => {
  await run('note', 'add', lot, 'v1', '--frame', '7', '--text', 'The knee pops', '--by', 'lead');
  await run('note', 'add', lot, 'v1', '--text', 'Too slow', '--by', 'director');
  await page.goto(`${studio.url}#/film/notes`);
  const list = page.getByRole('region', { name: 'All notes' });
  await expect(list).toContainText('2 of 2 notes');
  await list.getByLabel('From').selectOption('director');
  await expect(list.getByText('The knee pops')).toBeHidden();
  await button(list, "Won't fix").click();
  await expect(list).toContainText('0 of 2 notes');
  await expect(button(list, 'Reopen')).toBeVisible();
  await expectAccessible(page);

  await list.getByLabel('From').selectOption('Anyone');
  await list.getByLabel('Words').fill('KNEE');
  await run('note', 'add', lot, 'v1', '--frame', '9', '--text', 'The other knee', '--by', 'lead');
  await expect(list).toContainText('2 of 3 notes');
  await list.getByText('The other knee').click();
  await expectShowing(page, ['old', 9]);
});

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
}

test('a dropped sound becomes the soundtrack, is heard under its own frame, and can be moved and removed', async ({
  page,
}) => {
  await drop(page, 'broken.wav', Buffer.from('Not a sound'));
  await button(page, 'Add the soundtrack').click();
  await expect(page.getByRole('dialog')).toContainText('broken.wav is not a sound');
  await press(page, 'Escape');

  await page.evaluate(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      window.played = { src: this.src, frame: Math.round(this.currentTime * 24) };
      return play.call(this);
    };
  });
  const line = await beepFile(join(scratch(), 'line.mp3'), 5);
  await drop(page, basename(line), readFileSync(line));
  await submit(page, 'Add the soundtrack');
  const waveform = page.locator('.player-waveform path');
  await expect(waveform).toBeVisible();
  const before = await waveform.getAttribute('d');
  await button(page, 'Earlier').click({ clickCount: 3 });
  await expect(page.getByRole('region', { name: 'Soundtrack' })).toContainText(
    '3 frames before the first frame',
  );
  await expect(waveform).not.toHaveAttribute('d', before);
  await expectAccessible(page);

  /** How loud the file that a step plays is, in the middle of the frame that it plays from. */
  const stepTo = async (frame) => {
    await press(page, 'Home', ...Array(frame).fill('ArrowRight'));
    return page.evaluate(async () => {
      const bytes = await (await fetch(played.src)).arrayBuffer();
      const samples = (await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(bytes)).getChannelData(0);
      return [
        played.frame,
        Math.max(...samples.slice(played.frame * 2000 + 500, played.frame * 2000 + 1500)) > 0.3,
      ];
    });
  };
  await expect.poll(() => stepTo(2)).toEqual([2, true]);
  expect(await stepTo(3)).toEqual([3, false]);

  await button(page, 'Remove the soundtrack').click();
  await expect(waveform).toBeHidden();
  await button(page.getByRole('region', { name: 'Undo' }), 'Undo').click();
  await expect(waveform).toBeVisible();
});
