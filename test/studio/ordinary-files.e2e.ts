// Ordinary exports, given to the studio as they come.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { numberedSequence } from '../support/numbered.ts';
import { greenHd } from '../support/odd-movies.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { filesIn, zipOf } from '../support/zips.ts';
import { button, expectAccessible, goTo, link, pick, submit, test } from './pages.ts';

test('subfolders, a zip and an untagged movie become takes, and a zip is a hand-in', async ({ page }) => {
  const env = { SWEATBOX_HOME: scratch() };
  const [lot, exported] = [join(scratch(), 'walk'), join(scratch(), 'export')];
  await sweatboxJson(['lot', 'new', lot], { env });
  const ink = await numberedSequence(join(exported, 'ink', 'PNG'), {
    frames: 3,
    name: (n) => `${['1', '1a', '2'][n]}.png`,
  });
  const rough = await numberedSequence(join(exported, 'rough'), { frames: 4 });
  const zip = await zipOf(join(scratch(), 'tablet.zip'), filesIn(rough, 'frames/'));
  const framesOf = (take) =>
    JSON.parse(readFileSync(join(lot, 'takes', take, 'take.json'), 'utf8')).media.frames;
  const studio = await serveStudio(lot, env);
  try {
    await page.goto(studio.url);
    await link(page, /walk/).click();
    const add = async (kind, path, choice) => {
      await button(page, 'Add take').first().click();
      await pick(page, 'Pictures', kind, path);
      if (choice) await page.getByLabel('Which one do you mean?').selectOption(choice);
      await submit(page, 'Add the take');
    };
    await add('Folder', exported, 'ink/PNG/1.png to 2.png');
    await add('File', zip);
    expect(['export', 'tablet'].map(framesOf)).toEqual([3, 4]);

    await add('File', await greenHd(join(scratch(), 'hd.mp4')));
    const assumed = page.getByText('BT.601 is assumed');
    await expect(assumed).toBeVisible();
    await expectAccessible(page);
    await button(page, 'Read hd as BT.709').click();
    await expect(assumed).toBeHidden();
    await page.reload();
    await expect(button(page, 'Read hd as BT.709')).toHaveAttribute('aria-pressed', 'true');

    await link(page, 'Sweatbox').click();
    await goTo(page, 'Screenings');
    await link(page, 'Import a hand-in').click();
    const handIn = await zipOf(join(scratch(), 'week 1.zip'), {
      ...filesIn(ink, 'inker/hop/'),
      'painter_run.zip': readFileSync(zip),
    });
    await page.getByLabel('Choose a zip').setInputFiles(handIn);
    await button(page, 'Import 2 shots').click();
    await expect(page.getByLabel('Roster')).toBeVisible();
  } finally {
    await studio.stop();
  }
});
