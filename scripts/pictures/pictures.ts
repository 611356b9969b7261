// Each of the manual's pictures, by name. They are taken in this order, and each starts where the last left off.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Locator, Page } from 'playwright';
import { button, goToFrame, link, preferNewTake, STUDENTS, sweatbox } from './props.ts';

interface Scene {
  studio: Page;
  /** A critic's. */
  phone: Page;
  /** The studio's address, and its home, which also holds a class's hand-in. */
  url: string;
  home: string;
}

interface Round {
  round: string;
  seats: [{ id: string; link: string }];
}

const GIRAFFE = 'sc1-giraffe-walk';
const COW = 'sc2-cow-walk';
/** Where the giraffe's neck pops in its first pass. */
const POP = 20;

const giraffeRound = (home: string): Promise<Round> =>
  sweatbox('review', 'status', join(home, 'demo', GIRAFFE));

async function measure(home: string, lot: string): Promise<void> {
  for (const take of ['first-pass', 'second-pass'])
    await sweatbox('test', join(home, 'demo', lot), '--take', take);
}

async function openShot({ studio, url }: Scene, title: RegExp): Promise<void> {
  await studio.goto(url);
  await link(studio, title).click();
  await studio.getByRole('slider', { name: 'Frame' }).waitFor();
}

async function resized(page: Page, width: number, height: number): Promise<Page> {
  await page.setViewportSize({ width, height });
  return page;
}

export const PICTURES: Record<string, (scene: Scene) => Promise<Page | Locator>> = {
  async 'critic-watch'({ phone, url, home }) {
    await phone.goto(new URL((await giraffeRound(home)).seats[0].link, url).href);
    await phone.getByLabel('Your name').fill('Critic 1');
    await button(phone, 'Start watching').click();
    await phone.getByText('Watched.').waitFor();
    await button(phone, 'Pause').click();
    await goToFrame(phone, POP);
    await phone.mouse.wheel(0, -2000);
    return phone;
  },

  async 'critic-pin'({ phone }) {
    await button(phone, /^Point or draw/).click();
    await phone.getByLabel('Mark A').scrollIntoViewIfNeeded();
    const { x = 0, y = 0, width = 0, height = 0 } = (await phone.getByLabel('Mark A').boundingBox()) ?? {};
    await phone.touchscreen.tap(x + 0.52 * width, y + 0.8 * height);
    await phone.getByLabel(/^Note on A/).fill('This hoof could lift higher.');
    return resized(phone, 390, 580);
  },

  async 'critic-answer'({ phone, home }) {
    const { round, seats } = await giraffeRound(home);
    await preferNewTake(phone, round, seats[0].id, 'The tail could follow through more.');
    await phone
      .getByRole('group', { name: 'Which is the better animation?' })
      .evaluate((question) => question.scrollIntoView());
    await phone.mouse.wheel(0, -16);
    return phone;
  },

  async decision(scene) {
    const { studio, phone } = scene;
    await button(phone, /^Send my/).click();
    await phone.getByText('Your verdict is saved').waitFor();
    await openShot(scene, /giraffe/);
    await button(studio, 'Close the round').click();
    await studio.getByRole('region', { name: 'Decision' }).waitFor();
    return resized(studio, 1100, 760);
  },

  async studio(scene) {
    const { studio, home } = scene;
    for (const lot of [COW, 'sc3-camel-walk']) await sweatbox('review', 'cancel', join(home, 'demo', lot));
    await measure(home, GIRAFFE);
    await openShot(scene, /giraffe/);
    await goToFrame(studio, POP);
    return studio;
  },

  async tests(scene) {
    const { studio, home } = scene;
    await measure(home, COW);
    await openShot(scene, /cow/);
    await studio.goto(`${studio.url().split('?')[0]}/tests?new=first-pass`);
    await studio
      .getByRole('region', { name: 'Finding' })
      .getByText(/slides/)
      .first()
      .waitFor();
    return studio;
  },

  async compare({ studio, url, home }) {
    await studio.goto(url);
    await button(studio, /^Compare two takes/)
      .first()
      .click();
    for (const [field, ending] of Object.entries({ 'Old take': 'v1', 'New take': 'v2', Footage: 'ref' })) {
      await studio
        .getByRole('group', { name: field, exact: true })
        .getByLabel('File', { exact: true })
        .setInputFiles(join(home, 'week-1/Student A', `giraffe_${ending}.mp4`));
    }
    await studio.getByLabel('Author', { exact: true }).fill('Animator');
    await studio.getByLabel('Keep it in').fill('~/Shots');
    return studio.getByRole('dialog');
  },

  async shots({ studio, url }) {
    await studio.goto(`${url}#/`);
    await studio.reload();
    await link(studio, /giraffe/).waitFor();
    return studio;
  },

  async dailies({ studio }) {
    await link(studio, 'Dailies').click();
    await button(studio, /^sc5-ball/).click();
    await goToFrame(studio, 8);
    return studio;
  },

  async film({ studio, url }) {
    await studio.goto(`${url}#/film`);
    await studio.reload();
    await goToFrame(studio, 60);
    return studio;
  },

  async archive({ studio, url }) {
    await studio.goto(`${url}#/`);
    await button(studio, 'More').click();
    await button(studio, /^Archive lots/).click();
    await studio.getByLabel('Name', { exact: true }).fill('season-1');
    return studio.getByRole('dialog');
  },

  async 'archive-sound'({ studio, home }) {
    const dialog = studio.getByRole('dialog');
    await button(dialog, 'Archive').click();
    await button(dialog, 'Done').click();
    await button(studio, /^Verify an archive/)
      .first()
      .click();
    await button(dialog, 'Verify').click();
    // The home is a temporary folder, whose name would differ in every picture.
    await dialog.getByText(home).evaluate((path, home) => {
      path.textContent = path.textContent.replace(home, '~');
    }, home);
    return dialog;
  },

  async 'archive-page'({ studio, home }) {
    await studio.goto(pathToFileURL(join(home, 'Sweatbox archives/season-1/index.html')).href);
    await link(studio, /giraffe/).click();
    return resized(studio, 1100, 860);
  },

  async 'hand-in'({ studio, url, home }) {
    await studio.goto(`${url}#/hand-in`);
    await studio.getByLabel('Choose the folder').setInputFiles(join(home, 'week-1'));
    await studio.getByLabel('Name of the screening').fill('Week 1');
    await studio.getByLabel('Keep the lots in').fill('~/Class');
    return resized(studio, 1100, 480);
  },

  async screening({ studio, phone }) {
    await button(studio, 'Import 3 shots').click();
    await studio.getByLabel('Roster').fill(STUDENTS.join('\n'));
    await button(studio, 'Open 3 rounds').click();
    await button(studio, 'Links and codes').click();
    for (const [student, gap] of Object.entries({
      'Student B': 'The head could bob more with each step.',
      'Student C': 'The tail is a little stiff.',
    })) {
      const briefs: { round: string; seat: string }[] = [];
      phone.on('response', async (response) => {
        if (response.url().endsWith('/brief')) briefs.push(await response.json());
      });
      await phone.goto(
        await studio.getByRole('listitem').filter({ hasText: student }).locator('small').innerText(),
      );
      await button(phone, 'Begin').click();
      await button(phone, 'Start watching').click();
      for (const trial of [0, 1]) {
        await phone.getByText('Watched.').waitFor();
        const { round = '', seat = '' } = briefs[trial] ?? {};
        await preferNewTake(phone, round, seat, gap);
        await button(phone, /^Send my/).click();
        await button(phone, 'Correct my answers').waitFor();
        if (trial === 0) await button(phone, 'Next').click();
      }
      await phone.removeAllListeners('response', { behavior: 'wait' });
    }
    await studio.goBack();
    await button(studio, 'Close all rounds').waitFor();
    return resized(studio, 1100, 480);
  },

  async feedback({ studio, home }) {
    const [dialog, folder] = [studio.getByRole('dialog'), join(home, 'feedback')];
    await button(studio, 'Close all rounds').click();
    await button(dialog, 'Close all rounds').click();
    await button(studio, 'Save feedback for the authors').click();
    await dialog.getByLabel('Into the folder').fill(folder);
    await button(dialog, 'Save').click();
    await button(dialog, 'Done').waitFor();
    const [first = ''] = (await readdir(folder)).sort();
    await studio.goto(pathToFileURL(join(folder, first)).href);
    return resized(studio, 1100, 860);
  },
};
