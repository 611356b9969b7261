import { chromium } from 'playwright';
import { launchOptions } from '../test/support/chromium.ts';
import { run } from '../test/support/cli.ts';

/** Runs `task` on the player's harness, in a browser of its own. */
export async function inBrowser(harness, task) {
  await using browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  await page.goto(harness.url);
  return await task(page, browser);
}

/** What all the browser's processes hold, counting shared pages in each. */
export async function megabytesOf(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  const { stdout } = await run('ps', ['-o', 'rss=', '-p', processInfo.map(({ id }) => id).join()]);
  return Math.round(stdout.split('\n').reduce((total, kilobytes) => total + Number(kilobytes), 0) / 1024);
}
