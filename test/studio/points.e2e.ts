// Marking points on a take's keys, and correcting what the tracker makes of them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { drawKites, kiteAt } from '../support/kites.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, serveStudio } from '../support/studio.ts';
import { button, expectAccessible, link, submit, test } from './pages.ts';

/** The fourth frame is blank, so that the tracker has something to doubt. */
const POSES = [kiteAt(100), kiteAt(112), kiteAt(120), null, kiteAt(140)];

let lot;
let studio;
let place;

test.use({ hasTouch: true });
test.beforeEach(async () => {
  const env = { SWEATBOX_HOME: scratch() };
  lot = join(scratch(), 'kite');
  await sweatboxJson(['lot', 'new', lot], { env });
  await sweatboxJson(['take', 'add', lot, 'v1', drawKites(POSES), '--keys', '0,2,4'], { env });
  await sweatboxJson(['take', 'add', lot, 'v2', drawKites(POSES.with(2, kiteAt(124))), '--parent', 'v1'], {
    env,
  });
  studio = await serveStudio(lot, env);
  await expect.poll(async () => (await getJson(studio, 'folder')).lots.length).toBe(1);
  place = `${studio.url}#/lots/${(await getJson(studio, 'folder')).lots[0].key}/screen`;
});
test.afterEach(() => studio.stop());

async function onScreen(page, [x, y], { mirrored = false } = {}) {
  const box = await page.locator('.point-layer').boundingBox();
  return [box.x + (box.width * (mirrored ? 320 - x : x)) / 320, box.y + (box.height * y) / 180];
}

function expectSaved(frame, point, at) {
  const saved = () => {
    const { marks } = JSON.parse(readFileSync(join(lot, 'marks/v1.json'), 'utf8')).points;
    return marks.find((mark) => mark.frame === frame && mark.point === point)?.at;
  };
  return expect(() => expect(saved()).toEqual(at?.map((each) => expect.closeTo(each, 0)) ?? at)).toPass({
    timeout: 30_000,
  });
}

test('points are marked by mouse, touch and keys, tracked, corrected, tested and copied', async ({
  page,
}) => {
  const prompt = page.getByRole('region', { name: 'Marking' });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.goto(`${place}?new=v1&panel=points`);
  await page.getByRole('button', { name: /^Points of your own/ }).click();
  await page.getByLabel('Name of point 1').fill('head');
  await button(page, 'Add a point').click();
  await page.getByLabel('Name of point 2').fill('head');
  await button(page, 'Use these points').click();
  await expect(page.getByRole('alert')).toContainText('Two points are named "head"');
  await page.getByLabel('Name of point 2').fill('foot');
  await page.getByLabel('Kind of point 2').selectOption('foot');
  await page.getByLabel('Point 2 hangs from').selectOption('head');
  await submit(page, 'Use these points');

  await expect(prompt).toContainText('Click the head on key 1 of 3');
  await page.mouse.click(...(await onScreen(page, POSES[0].head)));
  await page.touchscreen.tap(...(await onScreen(page, POSES[0].foot)));
  await expect(prompt).toContainText('Click the head on key 2 of 3');
  await press('m', '+');
  for (const at of Object.values(POSES[2]))
    await page.mouse.click(...(await onScreen(page, at, { mirrored: true })));
  await expectSaved(0, 'foot', POSES[0].foot);
  await expectSaved(2, 'foot', POSES[2].foot);

  await expect(prompt).toContainText('Click the head on key 3 of 3');
  await page.mouse.click(...(await onScreen(page, [150, 50], { mirrored: true })));
  await press('Control+z');
  await expectSaved(4, 'head', undefined);
  await page.mouse.click(...(await onScreen(page, POSES[4].head, { mirrored: true })));
  await press('m', 'f', 'ArrowUp', 'Control+z', 'b');
  await expectSaved(4, 'foot', null);

  await button(prompt, 'Check the next').click();
  await expect(prompt).toContainText('Check the head and foot');
  await expectAccessible(page);
  const { x, y, width, height } = await page.locator('[data-point=head] .point-shape').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 60, { steps: 3 });
  await page.mouse.up();
  await expect(button(page, 'head marked')).toBeVisible();
  await button(prompt, 'These are right').click();
  await expect(prompt).toContainText('Nothing is doubtful');

  await press('Home', 'p', 'Shift+ArrowRight', 'ArrowDown', 'Enter');
  await expectSaved(0, 'head', [110, 51]);
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);
  await link(page, 'See the tests').click();
  await expect(page).toHaveURL(/tests\?new=v1/);

  await page.goto(`${place}?new=v2&panel=points`);
  await expect(page.getByText('This take has no keys.')).toBeVisible();
  await button(page, 'Copy the points of v1').click();
  await expect(button(page, 'Frame 3: head, foot')).toBeVisible();
});
