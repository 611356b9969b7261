// From a late painted take to one that is in time, by what the Tests tab says.
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { paintFrames, SIZE, walk, walker } from '../support/masks.ts';
import { BACKGROUNDS, BRUSHES, paintTake } from '../support/painted.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { button, expectAccessible, link, test } from './pages.ts';

test('a late take is told so in words, and one button mends it', async ({ page }) => {
  test.slow();
  const [folder, env] = [scratch(), { SWEATBOX_HOME: scratch() }];
  const [lot, footage] = [join(folder, 'walk'), paintFrames(walk())];
  const late = walk((frame) => walker(Math.max(0, frame - 6)));
  await sweatboxJson(['lot', 'new', lot, '--source', footage, '--masks', footage], { env });
  const take = paintTake(late, SIZE, BACKGROUNDS.white, BRUSHES.shaded);
  await sweatboxJson(['take', 'add', lot, 'colour', take], { env });
  const studio = await serveStudio(folder, env);
  try {
    await page.goto(studio.url);
    await link(page, /walk/).click();
    await link(page, 'Tests').click();
    const summary = page.getByRole('region', { name: 'Summary' });
    await link(summary, 'The take is 6 frames late from frame 7 to 47.').click({ timeout: 90_000 });
    await expect(page.locator('.plot-key')).toContainText(/Frames late.*colour 6/);
    await expect(page.getByRole('list', { name: 'Measured' })).toBeHidden();
    await expectAccessible(page);

    await button(summary, 'Slide it 6 frames earlier').dblclick();
    await expect(page.getByRole('region', { name: 'Finding' })).toContainText(
      "The take keeps the footage's timing.",
      { timeout: 60_000 },
    );
    await expect(summary).not.toContainText(/late|early|off the subject/);
    await page.setViewportSize({ width: 390, height: 844 });
    await expectAccessible(page);
  } finally {
    await studio.stop();
  }
});
