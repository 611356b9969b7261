import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'playwright/test';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { saveReport } from '../../src/main/report/save.ts';
import { violationsOf } from '../support/axe.ts';
import { numberedMovie, readNumber } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';

let lot;

test.beforeAll(async () => {
  process.env.SWEATBOX_HOME = scratch();
  const media = await numberedMovie(join(scratch(), 'walk.mp4'), { frames: 4, fps: '24000/1001' });
  ({ lot } = await createLot(join(scratch(), 'walk'), {}));
  await addTake(lot, { name: 'v1', media, author: 'Author A', keys: [0] });
});

async function frameShown(page) {
  const data = await page.locator('video').evaluate((video) => {
    const pen = new OffscreenCanvas(16, 16).getContext('2d');
    pen.drawImage(video, 0, 0, 640, 360, 0, 0, 16, 16);
    return [...pen.getImageData(0, 0, 16, 16).data];
  });
  return readNumber({ data, width: 16, height: 16 })?.number;
}

test('a report in one file fits a phone, steps by frames and asks for nothing', async ({ page }) => {
  const path = join(scratch(), 'walk.html');
  await saveReport([lot], path);
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(pathToFileURL(path).href);
  await page.getByRole('button', { name: 'Step' }).click();
  await expect.poll(() => frameShown(page)).toBe(1);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await expect.poll(() => frameShown(page)).toBe(3);
  await expect(page.locator('.stepper')).toContainText('Frame 3');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(complaints).toEqual([]);
});

test('the studio exports a folder that plays with no script, and a spreadsheet @long', async ({
  page,
  browser,
}) => {
  const studio = await serveStudio(lot.path);
  const folder = scratch();
  const exportAs = async (item, label, option) => {
    await page.getByRole('button', { name: 'Export', exact: true }).first().click();
    await page.getByRole('button', { name: item }).click();
    await expect(page.locator('.export-menu')).toBeHidden();
    await page.getByLabel(label).selectOption(option);
    await page.getByLabel('Into the folder').fill(folder);
    await page.getByRole('dialog').getByRole('button', { name: 'Export' }).click();
    await page.getByRole('button', { name: 'Done' }).click();
  };
  try {
    await page.goto(studio.url);
    await page.getByRole('link', { name: /walk/ }).click();
    await exportAs(/^Report/, 'Write it as', 'folder');
    await exportAs(/^Spreadsheet/, 'Rows', 'verdicts');
  } finally {
    await studio.stop();
  }
  expect(readFileSync(join(folder, 'walk-verdicts.csv'), 'utf8')).toMatch(/^\ufefflot,take,old_take,/);

  const url = pathToFileURL(join(folder, 'walk-report/index.html')).href;
  await page.goto(url);
  expect(await violationsOf(page)).toEqual([]);
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(url);
  await plain.locator('video').press('Space');
  await expect.poll(() => plain.locator('video').evaluate((video) => video.played.length)).toBeGreaterThan(0);
  await plain.close();
});
