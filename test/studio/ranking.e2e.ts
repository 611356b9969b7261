import { expect } from 'playwright/test';
import { ON_LOOPBACK } from '../support/critics.ts';
import { lotOfMany } from '../support/rankings.ts';
import { scratch } from '../support/scratch.ts';
import { postTask, serveStudio } from '../support/studio.ts';
import { button, expectAccessible, onScreen, submit, test } from './pages.ts';

test('a critic ranks three takes on a phone through a reload, and the lead approves the winner @long', async ({
  page,
  browser,
}) => {
  process.env.SWEATBOX_HOME = scratch();
  const lot = await lotOfMany(['ones', 'twos', 'threes']);
  const studio = await serveStudio(lot.path);
  try {
    await postTask(studio, 'sharing', ON_LOOPBACK);
    await page.goto(studio.url);
    await page
      .getByRole('link', { name: /timings/ })
      .first()
      .click();
    await button(page, 'Have critics rank the takes').click();
    await page.getByLabel('Critics', { exact: true }).fill('1');
    await submit(page, 'Open the ranking');
    await button(page, 'Invite by link').click();
    await button(page, 'Make the link').click();
    const link = await page.getByLabel('The link', { exact: true }).inputValue();
    await page.keyboard.press('Escape');

    const phone = await (
      await browser.newContext({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true })
    ).newPage();
    await phone.goto(link);
    await expect(phone.getByRole('heading')).toHaveText('You are invited to compare 3 pairs');
    await button(phone, 'Begin').click();
    await phone.getByLabel('Your name').fill('critic-1');
    await button(phone, 'Start watching').click();
    const secondTab = await phone.context().newPage();
    await secondTab.goto(phone.url());
    await expect(secondTab.getByText('Watched.')).toBeVisible({ timeout: 60_000 });
    for (const number of [1, 2, 3]) {
      if (number === 2) await phone.reload();
      await expect(phone.getByRole('navigation', { name: 'Your pairs' })).toContainText(`${number} of 3`);
      await expect(phone.getByText('Watched.')).toBeVisible({ timeout: 60_000 });
      // This critic likes the second take best, and the first least.
      const [left, right] = (await onScreen(phone)).map(({ tag }) => [0, 2, 1].indexOf(tag));
      await phone.getByRole('radio', { name: left > right ? 'A' : 'B', exact: true }).check();
      await phone.getByRole('button', { name: /^Send my/ }).click();
      await expect(phone.getByRole('radio', { checked: true })).toHaveCount(0);
    }
    await expect(phone.getByRole('heading')).toHaveText('That is all. Thank you.');

    // A tab that was left behind must not drop its answer and move on as if that had counted.
    await secondTab.getByRole('radio', { name: 'No difference' }).check();
    await secondTab.getByRole('button', { name: /^Send my/ }).click();
    await expect(secondTab.getByText('This pair already has a verdict.')).toBeVisible();
    await secondTab.close();

    await page.reload();
    await expect(page.getByText('1 of 1 critic finished, and 3 of 3 pairs answered')).toBeVisible();
    await button(page, 'Close the ranking').click();
    await expect(page.getByRole('rowheader')).toHaveText([/twos.*Won 2/, /threes.*Won 1/, /ones.*Won 0/]);
    await expectAccessible(page);
    await page.setViewportSize({ width: 390, height: 844 });
    await expectAccessible(page);
    await button(page, 'Approve twos').click();
    await page.getByRole('dialog').getByRole('textbox').first().fill('lead');
    await submit(page, 'Approve');
    await expect(page.getByRole('region', { name: 'Next step' })).toContainText('Approved by lead');
  } finally {
    await studio.stop();
  }
});
