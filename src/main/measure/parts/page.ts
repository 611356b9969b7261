// The critic's page for a take, as a real browser loads it.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { Refusal } from '../../../common/refusal.ts';
import { type BlindRole, type Brief, framesToWatch } from '../../../common/review/index.ts';
import { findDoodle, openFootage, readSource, sourcePicture } from '../../lots/index.ts';
import { buildStrip, cachedJson, hashFiles, type StripInput } from '../../media/index.ts';
import { questionsFor } from '../../rounds/index.ts';
import { findBrowser, installedPath, OFFLINE_BROWSER_FLAGS } from '../../system/index.ts';
import { notRun } from '../finding.ts';
import type { PageLoads } from '../specimen.ts';
import type { Supplier } from '../tested-take.ts';

/** The layout is the same on every frame, so the page is given a strip of the first alone. */
const FIRST_FRAME = { trim: { start: 0, end: 1 } };

const pageFolder = (): string => installedPath('dist/pages/critic');
/** The page names its scripts and styles by their hashes. */
const pageHash = (): Promise<string[]> => hashFiles([join(pageFolder(), 'index.html')], {});

export const pagePart: Supplier<PageLoads> = {
  depends: async ({ lot, alignment }) =>
    findBrowser()
      ? [await pageHash(), await findDoodle(lot), (await readSource(lot))?.sha256, alignment.source.crop]
      : null,
  supply: async ({ lot, take, known, alignment }, work) => {
    const browser = findBrowser();
    if (!browser)
      return notRun(
        'Install Chrome, Chromium or Edge, or set CHROMIUM_PATH, to load the page in.',
        'browser',
      );
    const [footage, doodle] = await Promise.all([openFootage(lot, work), findDoodle(lot)]);
    const inputs: StripInput<BlindRole>[] = [{ role: 'A', ...take, ...FIRST_FRAME }];
    if (known.parent !== null) inputs.push({ role: 'B', ...take, ...FIRST_FRAME });
    if (footage)
      inputs.push({ role: 'source', ...sourcePicture(footage.clip, alignment.source), ...FIRST_FRAME });
    const load = async (): Promise<PageLoads> => {
      const { path, fps, frames, panels, hasSound } = await buildStrip(
        { inputs, blind: true },
        { signal: work.signal },
      );
      const brief: Brief = {
        round: 'test',
        seat: 'test',
        kind: 'ab',
        questions: questionsFor('ab', { before: known.parent, source: footage, design: doodle }),
        strip: { fps, frames, panels, hasSound },
        frame_numbers: { takes: [], source: [] },
        frames_to_watch: framesToWatch({ fps, frames }),
        doodle,
        synthetic: lot.item.synthetic ?? false,
        verdict: null,
        is_final: false,
      };
      return loadPage(browser, { folder: pageFolder(), brief, strip: path }, work.signal);
    };
    const shapes = inputs.map(({ role, clip, crop }) => [role, clip.width, clip.height, crop]);
    return cachedJson(
      ['page', browser, await pageHash(), shapes, doodle, lot.item.synthetic],
      load,
      work.signal,
    );
  },
};

interface PageUnderTest {
  /** The built page. */
  folder: string;
  brief: Brief;
  strip: string;
}

const WIDTHS = [390, 1000];
const ADDRESS = 'http://localhost/';
const PATIENCE_MS = 60_000;

/** Every request is answered from here, so it needs no server or network. */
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
    if (pathname === '/sitting')
      return route.fulfill({ json: { name: null, trials: [{ path: 'trials/0/' }] } });
    if (pathname === '/name') return route.fulfill({ json: { name: 'Test' } });
    if (pathname === '/trials/0/brief') return route.fulfill({ json: brief });
    const path =
      { '/': join(folder, 'index.html'), '/trials/0/strip.mp4': strip }[pathname] ??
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
