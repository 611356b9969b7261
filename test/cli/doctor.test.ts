import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ffmpegPath } from '../../src/main/media/ffmpeg/run.ts';
import { onPath } from '../../src/main/system/programs.ts';
import { launcher, run, sweatbox } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

async function doctor(env = {}, program = launcher) {
  const options = { env: { SWEATBOX_HOME: scratch(), ...env } };
  const { code, stdout } = await run(process.execPath, [program, 'doctor', '--json'], options);
  const { checks } = JSON.parse(stdout);
  const broken = checks.filter(({ status }) => status === 'broken').map(({ id }) => id);
  return { code, broken, ...Object.fromEntries(checks.map((check) => [check.id, check])) };
}

function script(folder, name, body = '') {
  writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return join(folder, name);
}

describe.runIf(process.platform === 'linux')('sweatbox doctor', () => {
  test('finds a sound machine ready without what is optional, and makes no key', async () => {
    const home = scratch();
    const { code, stdout } = await sweatbox(['doctor'], { env: { SWEATBOX_HOME: home } });
    expect(stdout).toMatch(/^ok +ffmpeg +\S+, at \//m);
    expect(stdout).toMatch(/^absent +Classifier .*\n +Run: sweatbox model add$/m);
    expect(stdout).toMatch(/^absent +Subject .*\n +Run: sweatbox subject --download$/m);
    expect([code, stdout.trim().split('\n').at(-1)]).toEqual([0, 'Sweatbox is ready.']);
    expect(readdirSync(home, { recursive: true })).toEqual(['cache']);
  });

  test("gives this system's own command for what is not installed", async () => {
    const bin = scratch();
    script(bin, 'pacman');
    const { browser } = await doctor({ PATH: bin, CHROMIUM_PATH: '' });
    expect(browser).toMatchObject({
      status: 'absent',
      remedy: expect.stringMatching(/^Run: (sudo )?pacman -S --needed --noconfirm chromium$/),
    });
  });

  test('is not content with an ffmpeg that starts, if it cannot make a strip', async () => {
    const real = onPath(ffmpegPath());
    const lacking = script(scratch(), 'ffmpeg', `exec '${real}' $(echo "$@" | sed s/libx264/libx000/)`);
    const { code, broken, ffmpeg } = await doctor({ FFMPEG_PATH: lacking });
    expect([code, broken]).toEqual([1, ['ffmpeg']]);
    expect(ffmpeg).toMatchObject({
      found: expect.stringContaining('libx000'),
      remedy: 'Correct FFMPEG_PATH, or unset it.',
    });
  });

  test.each(['settings.json', 'signing-key.pem'])('names a damaged %s', async (name) => {
    const home = scratch();
    writeFileSync(join(home, name), '{ cut short');
    const report = await doctor({ SWEATBOX_HOME: home });
    expect([report.broken, report.home.found]).toEqual([['home'], expect.stringContaining(join(home, name))]);
  });

  test('names a home that is a file, as the studio does, and asks to delete nothing', async () => {
    const env = { SWEATBOX_HOME: script(scratch(), 'notes') };
    const [{ home, cache }, served] = await Promise.all([doctor(env), sweatbox(['serve'], { env })]);
    expect(home.found).toContain(`${env.SWEATBOX_HOME} is a file`);
    expect(cache.remedy).toMatch(/^Set SWEATBOX_HOME/);
    expect([served.code, served.stderr]).toEqual([2, `${home.found}\n`]);
  });

  test('still runs when a native library and the pages are missing', async () => {
    const [from, to] = [join(launcher, '../..'), scratch()];
    for (const part of ['package.json', 'bin', 'dist/main'])
      cpSync(join(from, part), join(to, part), { recursive: true });
    mkdirSync(join(to, 'node_modules'));
    for (const name of readdirSync(join(from, 'node_modules')).filter((each) => each !== 'sharp'))
      symlinkSync(join(from, 'node_modules', name), join(to, 'node_modules', name));
    const { broken, libraries } = await doctor({}, join(to, 'bin/sweatbox.js'));
    expect(broken).toEqual(['sweatbox', 'libraries']);
    expect(libraries.found).toContain("'sharp'");
  });
});
