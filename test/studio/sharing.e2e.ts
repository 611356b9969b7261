import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import jsQR from 'jsqr';
import { expect } from 'playwright/test';
import sharp from 'sharp';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { cancelRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { invite, revoke } from '../../src/main/seats/invitations.ts';
import { linkPath, trialsOf } from '../../src/main/seats/tokens.ts';
import { launchOptions } from '../support/chromium.ts';
import { ON_LOOPBACK } from '../support/critics.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, postTask, serveStudio } from '../support/studio.ts';
import { approve, button, expectAccessible, handOver, link, test, watch } from './pages.ts';

/** Unlike 127.0.0.1, a name makes plain http an insecure context, as it is on a phone. */
const HOST = 'studio.test';

test.use({
  launchOptions: {
    ...launchOptions,
    args: [...launchOptions.args, `--host-resolver-rules=MAP ${HOST} 127.0.0.1`],
  },
});

let lot;
let studio;

test.beforeEach(async () => {
  process.env.SWEATBOX_HOME = scratch();
  const media = await movies();
  ({ lot } = await createLot(join(scratch(), 'walk'), {}));
  await addTake(lot, { name: 'old', media: media.old });
  await addTake(lot, { name: 'new', media: media.new, parent: 'old' });
  studio = await serveStudio(lot.path);
});
test.afterEach(() => studio.stop());

/** Shares the studio through a proxy that serves it under /class/, and returns that address. */
async function shareByProxy() {
  let port;
  const proxy = createServer(({ url, method, headers }, response) => {
    const onward = request({ host: '127.0.0.1', port, method, headers, path: url.replace('/class', '') });
    onward.on('error', () => response.destroy());
    onward.on('response', (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    response.req.pipe(onward);
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  const public_url = `http://${HOST}:${proxy.address().port}/class`;
  const { result } = await postTask(studio, 'sharing', { ...ON_LOOPBACK, public_url });
  ({ port } = (await getJson(studio, 'sharing')).options);
  return result;
}

async function answer(page, side) {
  await expect(page.getByText('Watched.')).toBeVisible({ timeout: 60_000 });
  await approve(page, side);
  await page.getByRole('button', { name: /^Send my/ }).click();
  await expect(button(page, 'Correct my answers')).toBeVisible();
}

test.describe('on a phone, on plain http, behind a proxy', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  /** A link to three shots, the second of which is already over. */
  async function linkToThree() {
    const places = [];
    for (const critics of [1, 2, 3])
      places.push({ round: (await openRound(lot, { after: 'new', critics })).round, seat: 's1' });
    await cancelRound(lot, (await trialsOf(places))[1].round);
    return (await shareByProxy()) + linkPath(await invite(places, { via: 'link' }));
  }

  test('a link carries on through a lost connection and a reload, in that browser alone', async ({
    page,
  }) => {
    await page.goto(await linkToThree());
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await page.route('**/strip.mp4', (route) => route.abort(), { times: 1 });
    await button(page, 'Begin').tap();
    await page.getByLabel('Your name').fill('Critic 1');
    await button(page, 'Start watching').tap();
    await expect(page.getByRole('alert')).toContainText('cannot be reached');
    await button(page, 'Try again').tap();
    await page.getByLabel('one gap').fill('A pops');
    await answer(page, 'A');

    await page.reload();
    await expect(page.getByText('3 of 3')).toBeVisible();
    await button(page, 'Earlier shot').tap();
    await button(page, 'Correct my answers').tap();
    await expect(page.getByLabel('one gap')).toHaveValue('A pops');
    await page.getByLabel('one gap').fill('Second thoughts');
    await button(page, 'Leave it as it was').tap();
    await button(page, 'Correct my answers').tap();
    await expect(page.getByLabel('one gap')).toHaveValue('A pops');
    await button(page, 'Leave it as it was').tap();
    await button(page, 'Next').tap();
    await expect(page.getByText('as Critic 1')).toBeVisible();
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await expect(page.getByRole('alert')).toContainText('already started in another browser');
  });

  test('a sitting comes to a plain end, from which a critic can go back and correct @long', async ({
    page,
  }) => {
    await page.goto(await linkToThree());
    await button(page, 'Begin').tap();
    await watch(page, 'Critic 1');
    await answer(page, 'A');
    await button(page, 'Next').tap();
    await answer(page, 'A');
    await expect(page.getByRole('main')).toContainText(/That is all.*The review of 1 shot has ended/);
    await expectAccessible(page);

    await button(page, 'Earlier shot').tap();
    await expect(page.getByText('1 of 3')).toBeVisible();
    await button(page, 'Correct my answers').tap();
    await answer(page, 'B');
    const [corrected] = readdirSync(join(lot.path, 'reviews')).filter((name) => name.endsWith('-v2.json'));
    expect(JSON.parse(readFileSync(join(lot.path, 'reviews', corrected), 'utf8'))).toMatchObject({
      critic: { name: 'Critic 1' },
      preference: 'B',
    });
  });
});

test("a second critic of one name is asked for a fuller one, and a seat's next critic starts afresh", async ({
  page,
}) => {
  const { round } = await openRound(lot, { after: 'new', critics: 2 });
  const begin = async (seat) => {
    const invitation = await invite([{ round, seat }], { via: 'link' });
    await page.goto(`${studio.origin}/${linkPath(invitation)}`);
    await button(page, 'Begin').click();
    return invitation;
  };
  const first = await begin('s1');
  await watch(page, 'Sam');
  await page.getByLabel('one gap').fill('A pops');

  await begin('s2');
  await page.getByLabel('Your name').fill('sam');
  await button(page, 'Start watching').click();
  await expect(page.getByRole('alert')).toContainText('Give a fuller name');
  await expectAccessible(page);

  await revoke(first.id);
  await begin('s1');
  await page.getByLabel('Your name').fill('Critic 3');
  await button(page, 'Start watching').click();
  await expect(page.getByLabel('one gap')).toHaveValue('');
});

test('the studio shares a link whose code can be scanned, follows it, and revokes it @long', async ({
  page,
  browser,
}) => {
  await openRound(lot, { after: 'new', critics: 2 });
  await page.goto(studio.url);
  await link(page, /walk/).click();
  await button(page, 'Invite by link').click();
  await page.getByLabel("The critic's name").fill('<b>Critic 1');
  await button(page, 'Make the link').click();
  await button(page, 'Share…').click();
  await page.getByRole('dialog').getByText('More').click();
  await page.getByLabel('Listen on').fill('127.0.0.1');
  await page.getByLabel('Port', { exact: true }).fill('0');
  await button(page, 'Start sharing').click();
  const picture = await page.getByRole('img', { name: 'QR code' }).screenshot();
  const { data, info } = await sharp(picture).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const scanned = jsQR(new Uint8ClampedArray(data), info.width, info.height).data;
  await expect(page.getByLabel('The link', { exact: true })).toHaveValue(scanned);
  await expectAccessible(page);

  const phone = await browser.newPage();
  await phone.goto(scanned);
  await expect(phone.getByText('This link is for <b>Critic 1')).toBeVisible();
  await button(phone, 'Begin').click();
  await expect(page.getByRole('dialog')).toContainText('Opened');
  await button(page, 'Issue again').click();
  await expect(page.getByRole('dialog')).toContainText('Invited');
  await phone.reload();
  await expect(phone.getByRole('alert')).toContainText('withdrawn');
  await phone.close();

  await button(page, 'Close').click();
  await button(page, 'Sharing').click();
  await button(page, 'Stop sharing').click();
  await expect(page.getByText('on this machine only')).toBeVisible();
});

test("handing over the screen takes the studio's other tabs too, and going back early leaves a warning @long", async ({
  page,
}) => {
  await openRound(lot, { after: 'new' });
  const other = await page.context().newPage();
  for (const tab of [other, page]) {
    await tab.goto(studio.url);
    await link(tab, /walk/).click();
  }
  await handOver(page);
  await expect(other.getByLabel('Your name')).toBeVisible();
  await button(page, 'Back to the studio').click();
  await button(page, 'Show the studio').click();
  await expect(page.getByText('the studio was shown before that critic had answered')).toBeVisible();
});
