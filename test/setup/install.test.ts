// Installs Sweatbox into an empty folder, with the system's own Node and npm, as a user would.
import { spawn } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { INSTALLING } from '../../scripts/setup/packages.js';
import { run } from '../support/cli.ts';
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

async function tarball() {
  const folder = scratch();
  // Building again would take dist/ away from the tests that run beside this one.
  const name = await succeed('npm', ['pack', '--silent', '--pack-destination', folder], root, {
    [INSTALLING]: '1',
  });
  return join(folder, name.trim());
}

test.runIf(process.platform !== 'win32').each([
  ['a tarball', tarball],
  ['a git URL', () => `git+${pathToFileURL(root)}`],
])('from %s, compare and the studio work @long', { timeout: 900_000 }, async (_, source) => {
  const folder = scratch();
  await succeed('npm', ['install', '--prefer-offline', '--prefix', folder, await source()], folder);
  const sweatbox = join(folder, 'node_modules/.bin/sweatbox');
  expect(await succeed(sweatbox, ['doctor'], folder)).toContain(join(folder, 'node_modules/sweatbox'));
  const media = await movies();
  await succeed(sweatbox, ['compare', media.old, media.new, '--lot', 'shots/walk'], folder);

  const studio = await studioOf(
    spawn(sweatbox, ['serve', 'shots'], { cwd: folder, env: { ...process.env, PATH } }),
  );
  try {
    expect(await (await fetch(studio.url)).text()).toContain('<script');
    await expect
      .poll(async () => (await getJson(studio, 'folder')).lots)
      .toMatchObject([{ takes: ['old', 'new'] }]);
  } finally {
    await studio.stop();
  }
});
