import { join } from 'node:path';
import { expect } from 'playwright/test';
import { addTake, alignLot, createLot } from '../../src/main/lots/index.ts';
import { numberedMovie, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { button, expectAccessible, link, onScreen, submit, test } from './pages.ts';

const FRAMES = 24;
/** One has the footage's role for a name. */
const NAMES = ['first', 'source', ...upTo(8).map((index) => `try-${index + 2}`)];
const FOOTAGE = NAMES.length;

/** Each clip counts up from a hundred times its place. Every take is a cycle, slid by its place. */
async function lotOfTen() {
  const movie = (place) =>
    numberedMovie(join(scratch(), 'clip.mp4'), { numbers: upTo(FRAMES).map((frame) => 100 * place + frame) });
  const { lot } = await createLot(join(scratch(), 'timings'), { source: await movie(FOOTAGE) });
  for (const [place, name] of NAMES.entries())
    await addTake(lot, { name, media: await movie(place), author: 'animator', cycle: true });
  await alignLot(lot, { slides: NAMES.map((take, frames) => ({ take, frames })) });
  return lot;
}

/** Which clip each cell holds, and the frame of the timeline that it is showing. */
async function cells(page) {
  return (await onScreen(page)).map((read) => {
    const place = Math.floor(read?.number / 100);
    return { place, frame: ((read?.number % 100) + (place === FOOTAGE ? 0 : place)) % FRAMES };
  });
}

const expectCells = (page, places, frame) =>
  expect.poll(() => cells(page), { timeout: 30_000 }).toEqual(places.map((place) => ({ place, frame })));

test('nine takes and the footage play in step, are thinned out unnamed, and go to a ranking @long', async ({
  page,
}) => {
  process.env.SWEATBOX_HOME = scratch();
  const studio = await serveStudio((await lotOfTen()).path);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  try {
    await page.goto(studio.url);
    await link(page, /timings/).click();
    await link(page, 'Grid').click();
    const newest = [1, 2, 3, 4, 5, 6, 7, 8, 9, FOOTAGE];
    await expectCells(page, newest, 0);
    await expect(button(page, 'first')).toBeDisabled();
    await expectAccessible(page);

    await button(page, 'Play').click();
    const seen = new Set();
    while (seen.size < FRAMES / 2) {
      const now = await cells(page);
      expect(now).toEqual(newest.map((place) => ({ place, frame: now[0].frame })));
      seen.add(now[0].frame);
    }
    await press('k', 'End', 'ArrowLeft');
    await expectCells(page, newest, 22);

    await press('4', '9', 'w');
    await expect(page.getByRole('img', { name: 'try-4 on the left, try-9 on the right' })).toBeVisible();
    await press('2');
    await expect(page.getByRole('img', { name: 'try-2 on the left, try-9 on the right' })).toBeVisible();
    await press('0', '3', 'Delete');
    await expectCells(page, [1, 2, 4, 5, 6, 7, 8, 9, FOOTAGE], 22);
    await page.getByRole('img', { name: 'try-7' }).hover();
    await press('Backspace');
    const left = [1, 2, 4, 5, 6, 8, 9];
    await expectCells(page, [...left, FOOTAGE], 22);

    const writes = [];
    page.on('request', (request) => request.method() !== 'GET' && writes.push(request.url()));
    const places = async () => (await cells(page)).map(({ place }) => place);
    await button(page, 'Hide names').click();
    // One shuffle in 5,040 changes nothing.
    await expect.poll(places).not.toEqual([...left, FOOTAGE]);
    expect(await page.locator('main').ariaSnapshot()).not.toContain('try-');
    const shuffled = await places();
    expect(shuffled.toSorted((a, b) => a - b)).toEqual([...left, FOOTAGE]);
    expect(writes.filter((url) => !url.endsWith('/grid?holds=find'))).toEqual([]);
    await button(page, 'Drop A').click();
    await page.reload();
    await button(page, 'Show names').click();
    await expectCells(page, shuffled.slice(1), 0);
    const kept = shuffled.slice(1, -1).map((place) => NAMES[place]);
    await expect(page.locator('.player-title')).toHaveText([...kept, 'Source']);

    await button(page, 'Have critics rank these 6').click();
    await submit(page, 'Open the ranking');
    const [last, ...others] = NAMES.filter((name) => kept.includes(name)).reverse();
    await expect(page.locator('.open-round')).toContainText(`Of ${others.reverse().join(', ')} and ${last}.`);
  } finally {
    await studio.stop();
  }
});
