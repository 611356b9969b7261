// A real kill, and a real full disk: a small tmpfs that only one child process can see.
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, expect, test } from 'vitest';
import { createBag } from '../../src/main/archive/create/create.ts';
import { verifyBag } from '../../src/main/archive/verify/verify.ts';
import { launcher, run } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { bagOf, plainLot, treeOf } from './fixtures.ts';

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', scratch()]).status === 0;

let lot;
let before;

beforeAll(async () => {
  lot = await plainLot({ 'footage.bin': randomBytes(1e6) });
  before = treeOf(lot.path);
});

test.each([
  ['Copying', 'bag'],
  ['Signing', 'bag'],
  ['Reading it back', 'bag'],
  ['Zipping', 'bag.zip'],
])('a kill at "%s" leaves no %s, and the next run clears up @long', async (step, name) => {
  const folder = scratch();
  const child = spawn(process.execPath, [launcher, 'archive', 'create', lot.path, '-o', join(folder, name)]);
  createInterface(child.stderr).on('line', (line) => line.startsWith(step) && child.kill('SIGKILL'));
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/^\.sweatbox-draft-/)]);
  await expect(verifyBag(join(folder, readdirSync(folder)[0]))).rejects.toThrow('not an archive');
  expect(treeOf(lot.path)).toEqual(before);
  await createBag([lot], join(folder, name));
  expect(readdirSync(folder)).toEqual([name]);
});

test.skipIf(!canMount).each([
  ['create', 'bag', '600k', ''],
  ['create', 'bag.zip', '1600k', '@long'],
  ['restore', 'walk', '600k', '@long'],
])('a full disk refuses to %s a %s on %s, and is left empty %s', async (command, name, size) => {
  const disk = scratch();
  const script = `mount -t tmpfs -o size=${size} tmpfs "$DISK" && "$@"; code=$?; ls -A "$DISK"; exit $code`;
  const args = [
    launcher,
    'archive',
    command,
    command === 'create' ? lot.path : await bagOf(lot),
    '-o',
    join(disk, name),
  ];
  const result = await run('unshare', ['-rm', 'sh', '-c', script, 'sh', process.execPath, ...args], {
    env: { DISK: disk },
  });
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('the disk is full') });
  expect(result.stderr).toContain(join(disk, name));
  expect(treeOf(lot.path)).toEqual(before);
});
