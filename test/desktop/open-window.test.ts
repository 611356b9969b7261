// Electron is played by a shell script, in a stand-in installation.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { WINDOW_OPENED } from '../../src/common/desktop.ts';
import { openWindow } from '../../src/main/cli/window.ts';
import { scratch } from '../support/scratch.ts';

let root = '';
vi.mock('../../src/main/system/places.ts', () => ({ installedPath: (...parts) => join(root, ...parts) }));

function installElectron(script, mode = 0o755) {
  const folder = join(root, 'node_modules/electron');
  mkdirSync(join(folder, 'dist'), { recursive: true });
  writeFileSync(join(folder, 'path.txt'), 'electron');
  writeFileSync(join(folder, 'dist/electron'), `#!/bin/sh\ncd '${root}'\n${script}\n`, { mode });
}

describe.runIf(process.platform === 'linux')('openWindow', () => {
  beforeEach(() => {
    root = scratch();
    vi.stubEnv('DISPLAY', ':0').stubEnv('WAYLAND_DISPLAY', '');
    vi.spyOn(console, 'log').mockReturnValue();
    vi.spyOn(console, 'error').mockReturnValue();
  });
  afterEach(() => vi.unstubAllEnvs().restoreAllMocks());

  test('needs a display and a binary', async () => {
    expect(await openWindow(null)).toEqual({ unavailable: 'Electron is not downloaded' });
    vi.stubEnv('DISPLAY', '');
    expect(await openWindow(null)).toEqual({ unavailable: 'there is no display' });
  });

  test.each([
    [1000, []],
    [0, ['--no-sandbox']],
  ])('starts the app on the full path of the folder, as user %i with switches %j', async (uid, switches) => {
    vi.spyOn(process, 'getuid').mockReturnValue(uid);
    vi.stubEnv('ELECTRON_RUN_AS_NODE', '1');
    installElectron('printf "%s\\n" "$@" $ELECTRON_RUN_AS_NODE > arguments');
    expect(await openWindow('-my lots')).toEqual({ exitCode: 0 });
    const given = readFileSync(join(root, 'arguments'), 'utf8').trimEnd().split('\n');
    expect(given).toEqual([...switches, root, resolve('-my lots')]);
  });

  test.each([
    [
      'echo "[1:ERROR:bus.cc(4)] No bus" >&2; echo "[1:FATAL:host.cc(9)] No sandbox. Aborting." >&2; exit 133',
      'No sandbox',
    ],
    ['echo "cannot open libgtk-3.so.0" >&2; exit 127', 'cannot open libgtk-3.so.0'],
    ['kill -KILL $$', 'SIGKILL'],
    ['exit 1', 'exit code 1'],
  ])('tells a failed start in one line: %s', async (script, cause) => {
    installElectron(script);
    expect(await openWindow(null)).toEqual({ unavailable: `Electron failed to start (${cause})` });
    expect(console.error).not.toHaveBeenCalled();
  });

  test('tells of a binary that cannot be run', async () => {
    installElectron('', 0o644);
    expect(await openWindow(null)).toEqual({ unavailable: expect.stringContaining('EACCES') });
  });

  test('passes on a refusal, which a browser would not mend', async () => {
    installElectron('echo "lots: there is no such folder." >&2; exit 2');
    expect(await openWindow('lots')).toEqual({ exitCode: 2 });
    expect(console.error).toHaveBeenCalledWith('lots: there is no such folder.');
  });

  test('a crash after the window opened is a failure, not a reason to serve', async () => {
    installElectron(`echo '${WINDOW_OPENED}'; kill -KILL $$`);
    expect(await openWindow(null)).toEqual({ exitCode: 1 });
  });

  test('a signal to stop lets the app clean up first', async () => {
    installElectron('trap "touch cleaned; exit" TERM; touch started; while :; do sleep 0.05; done');
    const outcome = openWindow(null);
    await vi.waitUntil(() => existsSync(join(root, 'started')), { timeout: 60_000 });
    process.emit('SIGHUP');
    expect(await outcome).toEqual({ exitCode: 130 });
    expect(existsSync(join(root, 'cleaned'))).toBe(true);
  });
});
