import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { button, expectAccessible, expectShowing, link, pick, submit, test } from '../studio/pages.ts';
import { sweatboxJson } from '../support/cli.ts';
import { numberedSequence } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { folderOf, sheetText } from './sheets.ts';

let studio;
test.afterEach(() => studio.stop());

test('a picked sheet plays with its holds, and leaves by the Export menu @long', async ({ page }) => {
  const env = { SWEATBOX_HOME: scratch() };
  const [shots, out] = [join(scratch(), 'shots'), scratch()];
  const cut = folderOf({
    'cut.xdts': sheetText(
      6,
      {
        A: [
          [0, '1'],
          [2, '2'],
        ],
      },
      { fields: [5] },
    ),
  });
  await numberedSequence(join(cut, 'A'), {
    numbers: [7, 8],
    tag: 2,
    name: (index) => `A000${index + 1}.png`,
  });
  await sweatboxJson(['lot', 'new', join(shots, 'walk')], { env });
  studio = await serveStudio(shots, env);
  await page.goto(studio.url);
  await link(page, /walk/).click();

  await button(page, 'Add take').first().click();
  await pick(page, 'Pictures', 'File', join(cut, 'cut.xdts'));
  await expect(page.getByText('Choose the folder that holds it and its cels.')).toBeVisible();
  await pick(page, 'Pictures', 'Folder', cut);
  await page.getByLabel('Frames a second').fill('12');
  await submit(page, 'Add the take');
  await expectShowing(page, [2, 7]);
  await expect(page.getByText("The sheet's camera work is not used.")).toBeVisible();
  for (const number of [7, 8]) {
    await page.keyboard.press('ArrowRight');
    await expectShowing(page, [2, number]);
  }

  const exportAs = async (item, written) => {
    await button(page, 'Export').press('Enter');
    await expectAccessible(page);
    await page.getByRole('button', { name: item }).press('Enter');
    await page.getByLabel('Into the folder').fill(out);
    for (const box of await page.getByRole('dialog').getByRole('checkbox').all()) await box.check();
    await button(page.getByRole('dialog'), 'Export').click();
    await expect(page.getByRole('dialog', { name: 'Exported' })).toContainText(join(out, written));
    await submit(page, 'Done');
    await expect(button(page, 'Export')).toBeFocused();
    expect(existsSync(join(out, written))).toBe(true);
  };
  await exportAs(/^Exposure sheet/, 'walk-cut/walk-cut.xdts');
  expect(readdirSync(join(out, 'walk-cut/A'))).toEqual(['A0001.png', 'A0002.png']);
  await exportAs(/^Timeline of a take/, 'walk-cut.otio');
  await exportAs(/^Test results/, 'walk-cut.tests.json');
});
