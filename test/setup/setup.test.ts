import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkout, LOCK } from './checkout.ts';

const APT_INSTALL = 'apt-get install -y --no-install-recommends';

describe.runIf(process.platform === 'linux')('set-up', () => {
  test.each([
    ['PATH', ({ program }) => program('ffmpeg'), {}],
    ['ffmpeg-static', ({ write }) => write('node_modules/ffmpeg-static/ffmpeg', ''), {}],
    ['FFMPEG_PATH', () => {}, { FFMPEG_PATH: 'tools/ffmpeg' }],
  ])('does and says nothing when the packages are there and %s has ffmpeg', async (_, provide, env) => {
    const machine = checkout();
    machine.program('apt-get');
    provide(machine);
    expect(await machine.setUp('studio', { env })).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(machine.calls()).toEqual([]);
  });

  test('installs the packages once after the lock changes', async () => {
    const { write, program, setUp, calls } = checkout();
    program('ffmpeg');
    program('npm', 'cp package-lock.json node_modules/.package-lock.json');
    write('package-lock.json', LOCK.replace('1.0.0', '1.0.1'));
    expect((await setUp('studio')).code).toBe(0);
    expect((await setUp('studio')).code).toBe(0);
    expect(calls()).toEqual([expect.stringMatching(/^npm install --no-save /)]);
  });

  test('stops when npm fails', async () => {
    const { path, program, setUp } = checkout();
    program('npm', 'exit 1');
    rmSync(path('node_modules'), { recursive: true });
    expect(await setUp('tests')).toMatchObject({ code: 1, stderr: expect.stringContaining('npm could not') });
  });

  test('names the remedy when install scripts were turned off', async () => {
    const { path, setUp } = checkout();
    rmSync(path('node_modules/node/bin/node'));
    expect(await setUp('tests')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('npm rebuild node'),
    });
  });

  test('installs ffmpeg and Chromium as root, even when a refresh fails', async () => {
    const { program, setUp, calls } = checkout();
    program('apt-get', '[ "$1" = install ] && cp /bin/true "bin/$4"');
    expect((await setUp('tests')).code).toBe(0);
    expect(calls()).toEqual([
      'apt-get update',
      `${APT_INSTALL} ffmpeg`,
      'apt-get update',
      `${APT_INSTALL} chromium`,
    ]);
  });

  test("keeps an installer's output in a log, and shows only its end when it fails", async () => {
    const { path, program, setUp } = checkout();
    program('dnf', 'seq 100; exit 1');
    const { stderr } = await setUp('studio');
    expect(stderr).toMatch(
      /^Installing ffmpeg with dnf…\n\n81\n[\d\n]*100\n\nThe whole log is in .*setup\.log/,
    );
    expect(readFileSync(path('setup.log'), 'utf8')).toMatch(/^1\n2\n/);
    program('dnf', 'seq 100; touch bin/ffmpeg');
    expect(await setUp('studio')).toEqual({ code: 0, stdout: '', stderr: 'Installing ffmpeg with dnf…\n' });
  });

  test.each([
    ['', 0, ['dnf install -y ffmpeg']],
    ['n', 1, []],
  ])('asks first at a terminal, and is answered "%s"', async (typed, code, expected) => {
    const { program, setUp, calls } = checkout();
    program('dnf', 'touch bin/ffmpeg');
    expect(await setUp('studio', { typed })).toMatchObject({
      code,
      stdout: expect.stringContaining('Install it on this machine with dnf? [Y/n]'),
    });
    expect(calls()).toEqual(expected);
  });

  test('uses sudo where it needs no password', async () => {
    const { program, setUp, calls } = checkout();
    program('dnf', 'touch bin/ffmpeg');
    program('sudo', 'shift; "$@"');
    expect((await setUp('studio', { uid: 1000 })).code).toBe(0);
    expect(calls()).toContain('sudo -n dnf install -y ffmpeg');
  });

  test('prints the one command to run where it lacks the right', async () => {
    const { program, setUp, calls } = checkout();
    program('apt-get');
    program('sudo', 'exit 1');
    const { code, stderr } = await setUp('studio', { uid: 1000 });
    expect(code).toBe(1);
    expect(stderr).toContain(`\n  sudo apt-get update && sudo ${APT_INSTALL} ffmpeg\n`);
    expect(calls()).toEqual(['sudo -n true']);
  });

  test('never runs brew with sudo', async () => {
    const { program, setUp, calls } = checkout();
    program('brew', 'touch bin/ffmpeg');
    program('sudo');
    expect((await setUp('studio', { uid: 1000 })).code).toBe(0);
    expect(calls()).toEqual(['brew install ffmpeg']);
  });

  test.each([
    ['there is no package manager', null, 'Sweatbox needs ffmpeg. Install it'],
    ['the install fails', 'exit 1', 'pacman could not install ffmpeg'],
    ['the install leaves nothing on PATH', 'exit 0', 'not yet on PATH'],
  ])('stops when %s', async (_, pacman, message) => {
    const { program, setUp } = checkout();
    if (pacman) program('pacman', pacman);
    expect(await setUp('studio')).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  });

  test.each([
    ['starts', '/bin/true', []],
    ['cannot start', '/bin/false', ['apk add --no-cache chromium']],
  ])('asks the system for Chromium only if it must: the download %s', async (_, browser, expected) => {
    const { write, program, setUp, calls } = checkout();
    program('ffmpeg');
    program('apk', 'cp /bin/true bin/chromium');
    write('node_modules/playwright/cli.js', `require('fs').cpSync('${browser}', 'cache/chrome');`);
    expect((await setUp('tests')).code).toBe(0);
    expect(calls()).toEqual(expected);
  });

  test('tries for Electron only with a display, only once, and carries on without it', async () => {
    const { write, program, setUp, calls } = checkout();
    program('ffmpeg');
    write(
      'node_modules/electron/install.js',
      "require('fs').appendFileSync('calls', 'electron\\n'); throw 1;",
    );
    await setUp('studio');
    expect(calls()).toEqual([]);
    const desktop = { env: { DISPLAY: ':0' } };
    expect((await setUp('studio', desktop)).code).toBe(0);
    expect((await setUp('studio', desktop)).code).toBe(0);
    expect(calls()).toEqual(['electron']);
  });
});
