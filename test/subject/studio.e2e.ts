// From footage with no masks to a followed subject, without leaving the studio.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { button, expectAccessible, link, submit, test } from '../studio/pages.ts';
import { sweatboxJson } from '../support/cli.ts';
import { filmedOn } from '../support/filmed.ts';
import { paintFrames, SIZE, walker } from '../support/masks.ts';
import { BACKGROUNDS, BRUSHES, paintTake } from '../support/painted.ts';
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

test('a character over a panning background is clicked from its tests @long', async ({ page }) => {
  test.setTimeout(300_000);
  const model = await realModel();
  test.skip(!model, NO_MODEL);
  const [env, lot] = [{ SWEATBOX_HOME: scratch() }, join(scratch(), 'walk')];
  const poses = [20, 23, 26, 29, 32].map((frame) => walker(frame));
  const source = paintFrames(Array(5).fill([]), { paper: (pen, frame) => filmedOn(pen, poses[frame], 0) });
  const panning = (pen, size, frame) => BACKGROUNDS.landscape(pen, size, frame, 9 * frame);
  const take = paintTake(poses, SIZE, panning, BRUSHES.flat('#e83'));
  for (const frame of [4, 3, 2, 1, 0])
    renameSync(join(take, `${frame}.png`), join(take, `${101 + frame}.png`));
  await sweatboxJson(['lot', 'new', lot, '--source', source, '--masks', paintFrames(poses)], { env });
  await sweatboxJson(['take', 'add', lot, 'colour', take, '--author', 'animator'], { env });
  await sweatboxJson(['subject', '--model', model], { env });
  studio = await serveStudio(lot, env);
  await page.goto(studio.url);
  await link(page, /walk/).click();
  await link(page, 'Subject').click();
  await expect(page.getByText('Frame 101')).toBeVisible();

  const slow = { timeout: 120_000 };
  const summary = page.getByRole('region', { name: 'Summary' });
  await link(page, 'Tests').click();
  await link(summary, 'Click the character').click(slow);
  await expect(page.getByLabel('Look in')).toHaveValue('colour');
  const box = await page.locator('.subject-picture image').boundingBox();
  await page.mouse.click(box.x + (142 * box.width) / 320, box.y + (66 * box.height) / 180);
  await button(page, 'Follow the character').click(slow);
  await expect(page.getByText('It goes on if you leave this page.')).toBeVisible();
  await link(page, 'Tests').click();
  await expect(summary).toContainText('The character is being followed.');
  await expect(link(summary, 'Click the character')).toHaveCount(0);
  await page.goBack();
  await expect(page.getByText('It was found on all 5 frames, from 101 to 105')).toBeVisible(slow);
  await expectAccessible(page);
  const { results } = await sweatboxJson(['test', lot, '--only', 'M3'], { env });
  expect(results).toMatchObject([{ status: 'pass' }]);
  await link(page, 'See what was found in the take').click();
  await expect(summary).toBeVisible();
  await page.goBack();

  await button(page, 'Forget the clicks').click();
  await expect(page.getByText('Show Sweatbox the character')).toBeVisible();
  await page.setViewportSize({ width: 390, height: 800 });
  await link(page, 'Tests').click();
  await expect(link(summary, 'Click the character')).toBeInViewport(slow);
});
