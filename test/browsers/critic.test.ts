// A critic's whole journey, and the studio's player, in Firefox and WebKit, with every frame read back from the screen.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Key } from 'selenium-webdriver';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { sweatboxJson } from '../support/cli.ts';
import { numberedMovie, readNumber, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { BROWSERS, isSkipped, openBrowser } from './drivers.ts';

const FRAMES = 24;
const TAGS = { old: 1, new: 2 };

/** Runs in the page: the frame that the player names, and a few pixels from each of its screens. */
function look() {
  const cells = new OffscreenCanvas(8, 4).getContext('2d');
  cells.imageSmoothingEnabled = false;
  const samples = [...document.querySelectorAll('.player-stage canvas')].map((screen) => {
    cells.clearRect(0, 0, 8, 4);
    if (screen.width > 0) cells.drawImage(screen, 0, 0, 8, 4);
    return [...cells.getImageData(0, 0, 8, 4).data];
  });
  return { frame: Number(document.querySelector('[aria-label=Frame]')?.ariaValueNow), samples };
}

const read = ({ frame, samples }) => {
  const pictures = samples.map((data) => readNumber({ data, width: 8, height: 4 }));
  return { frame, numbers: pictures.map((each) => each?.number), tags: pictures.map((each) => each?.tag) };
};

async function openRound() {
  const folder = scratch();
  const lot = join(folder, 'walk');
  const takes = Object.entries(TAGS).map(([name, tag]) =>
    numberedMovie(join(folder, `${name}.mp4`), { frames: FRAMES, tag }),
  );
  await sweatboxJson(['compare', ...(await Promise.all(takes)), '--lot', lot]);
  return { folder, lot };
}

for (const kind of BROWSERS) {
  describe.skipIf(isSkipped(kind))(`in ${kind.name} @long`, { timeout: 180_000 }, () => {
    let browser;
    beforeAll(async () => {
      browser = await openBrowser(kind);
    });
    afterAll(() => browser?.close());

    const onScreen = async () => read(await browser.driver.executeScript(look));
    const expectFrame = (frame) =>
      expect.poll(onScreen, { timeout: 30_000 }).toMatchObject({ frame, numbers: [frame, frame] });

    /** Frames that were kept while playing must be the right ones when they are stepped through. */
    async function readBack() {
      const playing = [];
      await vi.waitUntil(
        async () => playing.push(await onScreen()) && new Set(playing.map(({ frame }) => frame)).size > 6,
        { timeout: 60_000, interval: 10 },
      );
      for (const { frame, numbers } of playing) expect(numbers).toEqual([frame, frame]);
      await browser.press(Key.HOME);
      for (const frame of upTo(FRAMES)) {
        await expectFrame(frame);
        await browser.press(Key.ARROW_RIGHT);
      }
      for (const frame of upTo(FRAMES).reverse()) {
        await browser.press(Key.ARROW_LEFT);
        await expectFrame(frame);
      }
    }

    /** Watches, reads every frame back, and prefers the side that shows the new take. */
    async function judge() {
      await browser.type('Your name', 'Critic 1');
      await browser.click('Start watching');
      await browser.sees('Watched.');
      await readBack();
      // No gesture follows a reload, and the frames are now fetched by seeking.
      await browser.driver.navigate().refresh();
      await browser.sees('Watched.');
      await browser.press(Key.END);
      for (const frame of upTo(FRAMES).reverse()) {
        await expectFrame(frame);
        await browser.press(Key.ARROW_LEFT);
      }
      await browser.choose((await onScreen()).tags[0] === TAGS.new ? 'A' : 'B');
      await browser.choose('Yes');
      await browser.type('one gap', 'The landing pops');
    }

    async function expectCounted(lot) {
      await sweatboxJson(['review', 'close', lot]);
      expect((await sweatboxJson(['review', 'results', lot])).verdicts).toMatchObject([
        { counted: true, preferred: 'after', verdict: { gap: 'The landing pops' } },
      ]);
    }

    test('a critic judges by link', async () => {
      const { lot } = await openRound();
      const studio = await serveStudio(lot);
      onTestFinished(() => studio.stop());
      const invitation = await sweatboxJson(['review', 'invite', lot]);
      await browser.driver.get(new URL(invitation.path, studio.origin).href);
      await browser.click('Begin');
      await judge();
      await browser.click('Send my verdict');
      await browser.sees('Your verdict is saved');
      await expectCounted(lot);
    });

    test("the studio's streams play and step exactly, and end on the original", async () => {
      const studio = await serveStudio((await openRound()).lot);
      onTestFinished(() => studio.stop());
      await browser.driver.get(studio.url);
      await browser.click('walk');
      await expectFrame(0);
      await browser.press(Key.SPACE);
      await readBack();
      const proxies = () =>
        browser.driver.executeScript("return document.querySelectorAll('.player-proxy').length");
      await expect.poll(proxies, { timeout: 30_000 }).toBe(0);
    });

    test('a critic judges by packet', async () => {
      const { folder, lot } = await openRound();
      const { path } = await sweatboxJson(['review', 'packet', lot, '-o', join(folder, 'packet.html')]);
      await browser.driver.get(pathToFileURL(path).href);
      await judge();
      await browser.click('Keep my verdict');
      const reply = join(folder, 'reply.txt');
      writeFileSync(reply, await (await browser.field('as text')).getAttribute('value'));
      await sweatboxJson(['review', 'import', lot, reply]);
      await expectCounted(lot);
    });
  });
}
