// Browsers that cannot be run here, imitated by taking away what they lack.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';

/** The build lowers syntax for the oldest supported browsers, but adds no function that they lack. */
const TOO_NEW =
  /\.groupBy\(|withResolvers|AbortSignal\.any|Promise\.try|fromAsync|\.toArray\(|\.union\(|\.intersection\(|URL\.(canParse|parse)|checkVisibility|toBase64|popoverTarget:|\.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce)\(/g;

let packet;

test.beforeAll(async () => {
  const [media, folder, env] = [await movies(), scratch(), { SWEATBOX_HOME: scratch() }];
  const lot = join(folder, 'walk');
  await sweatboxJson(['compare', media.old, media.new, '--lot', lot], { env });
  const { path } = await sweatboxJson(['review', 'packet', lot, '-o', join(folder, 'p.html')], { env });
  packet = pathToFileURL(path).href;
});

test("the critic's page calls nothing that Safari 16.4 lacks", () => {
  const scripts = globSync(join(import.meta.dirname, '../../dist/pages/critic/assets/*.js'));
  expect(scripts).not.toEqual([]);
  expect(scripts.flatMap((path) => readFileSync(path, 'utf8').match(TOO_NEW) ?? [])).toEqual([]);
});

test('a browser that is too old is told which will do', async ({ page }) => {
  await page.addInitScript(() => delete HTMLVideoElement.prototype.requestVideoFrameCallback);
  await page.goto(packet);
  await expect(page.getByRole('alert')).toContainText(/too old.*Safari 16\.4/);
});

test('a browser that blanks what a page reads from a canvas is told so', async ({ page }) => {
  await page.addInitScript(() => {
    OffscreenCanvasRenderingContext2D.prototype.getImageData = (_x, _y, width, height) =>
      new ImageData(width, height);
  });
  await page.goto(packet);
  await expect(page.getByRole('alert')).toContainText('Allow this page to use the canvas');
});

test('a browser that runs no script is told so', async ({ browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(packet);
  await expect(page.getByText('switch JavaScript on')).toBeVisible();
  await page.close();
});
