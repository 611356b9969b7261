// From footage with no masks to a followed subject, without leaving the studio.
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { button, expectAccessible, link, submit, test } from '../studio/pages.ts';
import { sweatboxJson } from '../support/cli.ts';
import { filmedOn } from '../support/filmed.ts';
import { paintFrames, walker } from '../support/masks.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { NO_MODEL, realModel } from '../support/subject.ts';

let studio;
test.afterEach(() => studio?.stop());

test('the subject is clicked, followed until it leaves, and corrected @long', async ({ page }) => {
  test.setTimeout(300_000);
  const model = await realModel();
  test.skip(!model, NO_MODEL);
  const [env, lot] = [{ SWEATBOX_HOME: scratch() }, join(scratch(), 'walk')];
  const paper = (pen, frame) => filmedOn(pen, walker([52, 56, 60, 64, 84][frame]), 0);
  await sweatboxJson(['lot', 'new', lot, '--source', paintFrames(Array(5).fill([]), { paper })], { env });
  studio = await serveStudio(lot, env);
  await page.goto(studio.url);
  await link(page, /walk/).click();
  await link(page, 'Subject').click();
  await expect(page.getByText('156 MB from huggingface.co')).toBeVisible();
  await button(page, 'I have a copy').click();
  await page.getByLabel('The whole path').fill(model);
  await submit(page, 'Use it');

  const [image, outline] = [page.locator('.subject-picture image'), page.locator('.subject-outline')];
  const slow = { timeout: 120_000 };
  const clickAt = async (x, y) => {
    const box = await image.boundingBox();
    await page.mouse.click(box.x + (x * box.width) / 320, box.y + (y * box.height) / 180);
  };
  const expectLeftEdge = (x) =>
    expect
      .poll(
        async () =>
          Math.abs((await outline.evaluate((path) => path.getBBox().y)) - 40) +
          Math.abs((await outline.evaluate((path) => path.getBBox().x)) - x),
        slow,
      )
      .toBeLessThan(12);
  await expect(button(page, 'Follow the subject')).toBeDisabled();
  await clickAt(270, 66);
  await expectLeftEdge(226);
  await expectAccessible(page);
  await button(page, 'Follow the subject').dblclick();
  await expect(button(page, '1 job running')).toBeVisible();
  await page.reload();
  const side = page.getByRole('complementary', { name: 'The subject' });
  await expect(side).toContainText('The subject is being followed');
  await expect(button(side, 'Stop')).toBeVisible();
  await expect(page.getByText('The subject is out of the picture on frame 4')).toBeVisible(slow);

  await page.reload();
  await page.getByRole('slider', { name: 'Frame' }).fill('3');
  await expectLeftEdge(272);
  await clickAt(300, 66);
  await button(page, 'Correct from here').click(slow);
  await expect(page.locator('[data-kind="clicked"]')).toHaveCount(2, slow);
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);
});
