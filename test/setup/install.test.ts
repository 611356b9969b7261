// Installs Sweatbox into an empty folder, with the system's own Node and npm, as a user would.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { commandsIn } from '../manual/pages.ts';
import { run } from '../support/cli.ts';
import { modelFolder } from '../support/doodles.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, studioOf } from '../support/studio.ts';

const root = join(import.meta.dirname, '../..');
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(delimiter);

async function succeed(program, args, cwd, env = {}) {
  const { code, stdout, stderr } = await run(program, args, { cwd, env: { PATH, ...env } });
  expect(code, stderr).toBe(0);
  return stdout;
}

async function clone() {
  const folder = scratch();
  await succeed('git', ['clone', '--quiet', root, folder]);
  return folder;
}

/** Runs `check` on the studio that a command serves, and stops it as Ctrl-C would. */
async function whileServing([program, ...args], cwd, check) {
  const env = { ...process.env, PATH, DISPLAY: '', WAYLAND_DISPLAY: '' };
  const child = spawn(program, args, { cwd, env, detached: true });
  try {
    const studio = await studioOf(child);
    expect(await (await fetch(studio.url)).text()).toContain('<script');
    await check(async () => getJson(studio, 'folder'));
  } finally {
    process.kill(-child.pid, 'SIGINT');
    await once(child, 'close');
  }
}

async function expectToWork(sweatbox) {
  const [folder, media] = [scratch(), await movies()];
  expect(await succeed(sweatbox, ['doctor'], folder)).toContain('Sweatbox is ready.');
  // Adding a classifier runs it, on the native runtime that the package holds.
  await succeed(sweatbox, ['model', 'add', modelFolder()], folder);
  await succeed(sweatbox, ['compare', media.old, media.new, '--lot', 'shots/walk'], folder);
  await whileServing([sweatbox, 'shots'], folder, (open) =>
    expect.poll(open, { timeout: 30_000 }).toMatchObject({ lots: [{ takes: ['old', 'new'] }] }),
  );
}

describe.runIf(process.platform === 'linux')('the last commit @long', { timeout: 900_000 }, () => {
  test('starts in a fresh clone, is developed there, and installs from the tarball that it packs', async () => {
    const [folder, prefix] = [await clone(), scratch()];
    await whileServing(['npm', 'start', '--silent'], folder, async (open) =>
      expect((await open()).is_demo).toBe(true),
    );
    const empty = scratch();
    await whileServing(['npm', 'run', '--silent', 'dev', '--', empty], folder, async (open) =>
      expect((await open()).path).toBe(empty),
    );
    for (const line of commandsIn('docs/install.md').filter((each) => each.startsWith('npm ')))
      await succeed('bash', ['-c', line], folder, { npm_config_prefix: prefix });
    await expectToWork(join(prefix, 'bin/sweatbox'));
  });

  test('installs from a git URL', async () => {
    const folder = scratch();
    writeFileSync(join(folder, 'package.json'), '{}');
    await succeed('npm', ['install', `git+${pathToFileURL(root)}`], folder);
    await expectToWork(join(folder, 'node_modules/.bin/sweatbox'));
  });
});
