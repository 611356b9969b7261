// What the studio's page does with the preload's bridge, here played by a recorder.
import { expect } from 'playwright/test';
import { button, test } from '../studio/pages.ts';
import { sweatboxJson } from '../support/cli.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';

test('menus open dialogs, paths are browsed for and revealed, and a dropped archive opens', async ({
  page,
}) => {
  const [folder, env] = [scratch(), { SWEATBOX_HOME: scratch() }];
  await sweatboxJson(['lot', 'new', `${folder}/walk`, '--source', (await movies()).source], { env });
  const studio = await serveStudio(folder, env);
  await page.addInitScript(() => {
    window.calls = [];
    window.sweatboxDesktop = {
      choose: async (kind) => `/chosen/${kind}`,
      open: (path) => calls.push(['open', path]),
      reveal: (path) => calls.push(['reveal', path]),
      pathOf: (file) => `/dropped/${file.name}`,
      onGo: (listener) => Object.assign(window, { go: listener }),
    };
  });
  const drop = (name) =>
    page.evaluate((name) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['PK\x01\x02 bagit.txt'], `${name}.zip`));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }, name);
  try {
    await page.goto(studio.url);
    await page.getByRole('link', { name: /walk/ }).click();
    await page.getByRole('link', { name: 'About' }).click();
    await button(page, 'Show in folder').click();

    await page.evaluate(() => go('/?dialog=compare'));
    await button(page.getByRole('dialog', { name: 'Compare two takes' }), 'Browse').click();
    await expect(page.getByLabel('Keep it in')).toHaveValue('/chosen/folder');
    expect(new URL(page.url()).hash).toBe('#/');
    await drop('beside a field');
    await page.keyboard.press('Escape');

    await button(page, 'Open folder').click();
    await button(page, 'Zip').click();
    await expect(page.getByRole('textbox', { name: 'Folder' })).toHaveValue('/chosen/zip');
    await page.keyboard.press('Escape');
    await drop('shots');
    await expect
      .poll(() => page.evaluate(() => calls))
      .toEqual([
        ['reveal', `${folder}/walk`],
        ['open', '/dropped/shots.zip'],
      ]);
  } finally {
    await studio.stop();
  }
});
