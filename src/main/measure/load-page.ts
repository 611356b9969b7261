// Loads a critic's page in a real browser. Every request is answered from here, so it needs no server or network.

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { Refusal } from '../../common/refusal.ts';
import type { Brief } from '../../common/review/index.ts';
import { OFFLINE_BROWSER_FLAGS } from '../system/index.ts';
import type { PageLoads } from './specimen.ts';

export interface PageUnderTest {
  /** The built page. */
  folder: string;
  brief: Brief;
  strip: string;
}

const WIDTHS = [390, 1000];
const ADDRESS = 'http://localhost/';
const PATIENCE_MS = 60_000;

export async function loadPage(
  executablePath: string,
  sitting: PageUnderTest,
  signal?: AbortSignal,
): Promise<PageLoads> {
  const { chromium } = await import('playwright-core');
  const ownSignals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  await using browser = await chromium
    .launch({ executablePath, args: OFFLINE_BROWSER_FLAGS, ...ownSignals })
    .catch((error: Error) => {
      throw new Refusal(`${executablePath} did not start: ${error.message.split('\n')[0]}`);
    });
  const stop = (): void => void browser.close();
  signal?.addEventListener('abort', stop);
  try {
    const loads: PageLoads['loads'] = [];
    for (const width of WIDTHS) {
      loads.push(await loadAt(browser, width, sitting));
      signal?.throwIfAborted();
    }
    return { browser: browser.version(), loads };
  } finally {
    signal?.removeEventListener('abort', stop);
  }
}

async function loadAt(
  browser: Browser,
  width: number,
  { folder, brief, strip }: PageUnderTest,
): Promise<PageLoads['loads'][number]> {
  await using page = await browser.newPage({ viewport: { width, height: 844 } });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.route('**', (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === '/sitting') return route.fulfill({ json: { name: null, trials: [{ path: '' }] } });
    if (pathname === '/brief') return route.fulfill({ json: brief });
    const path =
      { '/': join(folder, 'index.html'), '/strip.mp4': strip }[pathname] ??
      join(folder, 'assets', basename(pathname));
    return route.fulfill(existsSync(path) ? { path } : { status: 404 });
  });
  const thrown = new Promise<never>((_, reject) => page.on('pageerror', reject));
  try {
    return { width, overflow: await Promise.race([takeSeat(page), thrown]), errors: [] };
  } catch (error) {
    const { name, message } = error as Error;
    // A busy machine is no fault of the page, and a refusal is not remembered.
    if (name === 'TimeoutError' || !browser.isConnected())
      throw new Refusal('The browser stalled or quit before the page was up. Measure again.');
    return { width, overflow: 0, errors: [message.split('\n')[0] as string] };
  }
}

/** Goes as far as the pictures and the form, and resolves to the widest overflow on the way. */
async function takeSeat(page: Page): Promise<number> {
  const overflow = (): Promise<number> => page.evaluate('document.documentElement.scrollWidth - innerWidth');
  await page.goto(ADDRESS);
  await page.getByLabel('Your name').fill('Test');
  const greeting = await overflow();
  await page.keyboard.press('Enter');
  await page.locator('.player-stage[aria-busy=false]').waitFor();
  const [failure] = await page.getByRole('alert').allTextContents();
  if (failure) throw new Error(failure);
  return Math.max(greeting, await overflow());
}
