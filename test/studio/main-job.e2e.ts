// Two takes and their footage in, a blind verdict and a ledger decision out, with no terminal.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'playwright/test';
import { renderShot } from '../../src/main/demo/install.ts';
import { DEMO_SHOTS } from '../../src/main/demo/shots.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { run, sweatbox, sweatboxJson } from '../support/cli.ts';
import { hasSamples, peerTool, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { sealedSide, verdictBytes } from '../support/verdicts.ts';
import {
  answerTo,
  approve,
  button,
  closeRound,
  expectAccessible,
  handOver,
  nameAuthor,
  openRound,
  pick,
  send,
  submit,
  test,
  watch,
} from './pages.ts';

const AUTHOR = 'The Animator';

/** The real camel where it is at hand, and otherwise the demo's first shot. */
async function media() {
  if (hasSamples) {
    const [footage, masks] = ['frames', 'masks'].map((name) => sample('footage/camel', name));
    return { footage, masks, takes: [sample('camel-takes/late'), sample('camel-takes/on-twos')] };
  }
  const { footage, masks, flawed, repaired } = await renderShot(DEMO_SHOTS[0], scratch());
  return { footage, masks, takes: [flawed.frames, repaired.frames] };
}

test.describe.configure({ mode: 'serial', timeout: 240_000 });

const TAKES = ['take-late', 'take-on-twos'];
let folder;
let lot;
let env;
let studio;

test.beforeAll(async () => {
  folder = scratch();
  lot = join(folder, 'camel');
  env = { SWEATBOX_HOME: scratch() };
  studio = await serveStudio(folder, env);
});
test.afterAll(() => studio.stop());

const ledger = () =>
  readFileSync(join(lot, 'ledger.jsonl'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const status = () => sweatboxJson(['review', 'status', lot], { env });
const newSide = async () => sealedSide(env.SWEATBOX_HOME, (await status()).round);

async function openLot(page) {
  await page.goto(studio.url);
  await page.getByRole('link', { name: /camel/ }).click();
}

test('a take is judged blind and accepted', async ({ page }) => {
  const { footage, masks, takes } = await media();
  await page.goto(studio.url);
  await button(page, 'New lot').click();
  await page.getByLabel('Name', { exact: true }).fill('camel');
  await pick(page, 'Footage', 'Folder', footage);
  await page.getByRole('dialog').getByText('More').click();
  await pick(page, 'Masks', 'Folder', masks);
  await expectAccessible(page);
  await submit(page, 'Make the lot');

  for (const [index, frames] of takes.entries()) {
    await button(page, 'Add take').click();
    await pick(page, 'Pictures', 'Folder', frames);
    await expect(page.getByLabel('Name', { exact: true })).toHaveValue(basename(frames));
    await page.getByLabel('Name', { exact: true }).fill(TAKES[index]);
    await page.getByLabel('Author').fill(AUTHOR);
    await submit(page, 'Add the take');
  }
  await openRound(page);
  await expect(page.getByRole('region', { name: 'Player' })).toContainText(`New: ${TAKES[1]}`);
  await expectAccessible(page);

  const critic = await handOver(page);
  await watch(critic, 'Critic 1');
  await approve(critic, await newSide());
  await critic.getByLabel('one gap').fill('The far hind foot <b>floats</b>.');
  await expectAccessible(page);
  const [request] = await Promise.all([page.waitForRequest(/verdict$/), send(critic)]);
  await expect(await closeRound(page)).toContainText('Accepted');
  await expect(page.getByRole('heading', { name: 'New take preferred, 1 to 0' })).toBeVisible();
  await expect(page.getByText('The far hind foot <b>floats</b>.')).toBeVisible();
  await expectAccessible(page);

  const [{ input, decision }] = ledger();
  expect([input.revision, decision.status]).toEqual([TAKES[1], 'accepted']);
  const [file, hash] = input.evidence_refs[0].split('#sha256=');
  expect(readFileSync(join(lot, file))).toEqual(request.postDataBuffer());
  expect(hash).toBe(sha256(request.postDataBuffer()));
  expect((await sweatbox(['lot', 'check', lot], { env })).code).toBe(0);
});

test("a verdict without a whole viewing is refused, and the take's own author cannot accept it", async ({
  page,
}) => {
  await openLot(page);
  await openRound(page);
  const seat = studio.origin + (await status()).seats[0].link;
  const brief = await (await fetch(`${seat}brief`)).json();
  const hasty = await fetch(`${seat}verdict`, { method: 'POST', body: verdictBytes(brief) });
  expect([hasty.status, (await hasty.json()).fault]).toEqual([422, 'not_watched']);

  const critic = await handOver(page);
  await critic.getByLabel('Your name').fill(' the animator');
  await button(critic, 'Start watching').click();
  await button(critic, 'Pause').click();
  for (let frame = 0; frame <= brief.strip.frames; frame++) await page.keyboard.press('ArrowRight');
  await expect(button(critic, 'Send my verdict')).toBeDisabled();
  expect((await status()).seats[0].answered).toBe(false);

  await button(critic, 'Play').click();
  await expect(critic.getByText('Watched.')).toBeVisible({ timeout: 60_000 });
  await approve(critic, await newSide());
  await send(critic);
  await expect(await closeRound(page)).toContainText('No independent critic judged it');
  expect(ledger().at(-1).decision).toMatchObject({
    status: 'milestone_needs_review',
    reasons: ['independent_critic_required'],
  });
});

test('a lost event is rejected, and nothing sent to the critic names a take or opens the studio', async ({
  page,
  context,
}) => {
  await openLot(page);
  await openRound(page);
  const seat = studio.origin + (await status()).seats[0].link;
  const critic = await context.newPage();
  const urls = new Set();
  critic.on(
    'request',
    (request) => request.method() === 'GET' && request.url().startsWith('http') && urls.add(request.url()),
  );
  await critic.goto(seat);
  await watch(critic, 'Critic 2');
  const side = await newSide();
  await approve(critic, side);
  await answerTo(critic, 'what happens in the source', side, 'No').check();
  const [reply] = await Promise.all([critic.waitForResponse(/verdict$/), send(critic)]);

  const studioToken = studio.url.split('/').at(-2);
  const secrets = [...TAKES, AUTHOR, lot, studioToken, 'after_side', 'Critic 1'];
  const received = [await reply.text(), await critic.content()];
  for (const url of urls) {
    const response = await fetch(url);
    expect(['last-modified', 'etag', 'set-cookie'].filter((name) => response.headers.has(name))).toEqual([]);
    received.push(
      url,
      JSON.stringify([...response.headers]),
      Buffer.from(await response.arrayBuffer()).toString('latin1'),
    );
  }
  expect([...urls]).toEqual(expect.arrayContaining([`${seat}trials/0/brief`, `${seat}trials/0/strip.mp4`]));
  expect(secrets.filter((secret) => received.some((text) => text.includes(secret)))).toEqual([]);
  for (const path of [
    `/studio/${seat.split('/').at(-2)}/api/folder`,
    `${new URL(seat).pathname}api/folder`,
  ]) {
    expect((await fetch(studio.origin + path)).ok).toBe(false);
  }

  await page.bringToFront();
  await expect(page.getByText('1 of 1 critic answered')).toBeVisible();
  await button(page, 'Close the round').click();
  await expect(page.getByRole('region', { name: 'Decision' })).toContainText(
    'does not show what happens in the source',
  );
  expect(ledger().at(-1).decision).toMatchObject({
    status: 'rejected',
    reasons: ['source_event_preserved=false'],
  });
});

test('the Python peer verifies the ledger', async () => {
  test.skip(!hasSamples, 'The peer is not here.');
  const { code, stdout } = await run('python3', [
    peerTool('ledger_peer.py'),
    'verify',
    join(lot, 'ledger.jsonl'),
  ]);
  expect([code, JSON.parse(stdout)]).toEqual([
    0,
    expect.objectContaining({ entries: ledger().length, head: ledger().at(-1).id }),
  ]);
});

test('unreadable media is named, and leaves no half-made take', async ({ page }) => {
  const broken = join(scratch(), 'walk v3.mp4');
  writeFileSync(broken, 'not a movie');
  await openLot(page);
  await button(page, 'Add take').click();
  await pick(page, 'Pictures', 'File', broken);
  await nameAuthor(page);
  await button(page, 'Add the take').click();
  await expect(page.getByRole('alert')).toHaveText(/^walk v3\.mp4/);
  expect(readdirSync(join(lot, 'takes'))).toEqual(['.gitattributes', ...TAKES]);
  expect(readdirSync(join(env.SWEATBOX_HOME, 'cache/uploads'))).toEqual([]);
});
