// What the pictures need besides the demo: exported movies, and critics who answer.
import { execFile } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Locator, Page } from 'playwright';
import { renderShot } from '../../src/main/demo/install.ts';
import { DEMO_SHOTS } from '../../src/main/demo/shots.ts';
import { ffmpegPath } from '../../src/main/media/index.ts';
import { readSeal } from '../../src/main/rounds/index.ts';

export const LAUNCHER = join(import.meta.dirname, '../../bin/sweatbox.js');
export const STUDENTS = ['Student A', 'Student B', 'Student C'];

const run = promisify(execFile);

export async function sweatbox<Printed>(...args: string[]): Promise<Printed> {
  const { stdout } = await run(process.execPath, [LAUNCHER, ...args, '--json'], {
    maxBuffer: Infinity,
  }).catch((error) => {
    // This is how `test` ends when a take fails one, as the demo's first passes should.
    if (error.code === 1) return error;
    throw error;
  });
  return JSON.parse(stdout);
}

/** The demo's walks as a class would hand them in: two movies and their footage in each student's folder. */
export async function exportWalks(home: string): Promise<void> {
  for (const [index, shot] of DEMO_SHOTS.entries()) {
    const { flawed, repaired, footage } = await renderShot(shot, join(home, 'easel', shot.id));
    const folder = join(home, 'week-1', STUDENTS[index] ?? '');
    await mkdir(folder, { recursive: true });
    for (const [ending, frames] of Object.entries({
      v1: join(flawed.frames, '%04d.png'),
      v2: join(repaired.frames, '%04d.png'),
      ref: join(footage, '%04d.jpg'),
    })) {
      const movie = join(folder, `${shot.category}_${ending}.mp4`);
      await run(ffmpegPath(), ['-framerate', '24', '-i', frames, '-pix_fmt', 'yuv420p', movie]);
    }
  }
}

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });

export const link = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('link', { name }).first();

export async function goToFrame(page: Page, frame: number): Promise<void> {
  await page.getByRole('slider', { name: 'Frame' }).press('Home');
  for (let step = 0; step < frame; step++) await page.keyboard.press('ArrowRight');
}

/** A script has no eye, so it looks up the new take's side where no critic can, and prefers that. */
export async function preferNewTake(critic: Page, round: string, seat: string, gap: string): Promise<void> {
  const side = (await readSeal(round))?.seats.find(({ id }) => id === seat)?.after_side;
  await critic.getByText('Watched.').waitFor();
  await critic.getByRole('radio', { name: side, exact: true }).check();
  for (const yes of await critic.getByRole('radio', { name: 'Yes' }).all()) await yes.check();
  const old = critic.getByRole('group', { name: 'Is it ready?' }).getByRole('group', {
    name: side === 'A' ? 'B' : 'A',
    exact: true,
  });
  await old.getByRole('radio', { name: 'No', exact: true }).check();
  await critic.getByLabel('one gap').fill(gap);
}
