// Real full and read-only disks: each is a small tmpfs that only one child process can see.
import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { launcher, run } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { fileOf, input, ledgerOf, textOf } from './fixtures.ts';

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', scratch()]).status === 0;
const long = JSON.stringify(input('b', { critic: { gap: 'x'.repeat(100_000) } }));
const ledgerArgs = (path, ...args) => [launcher, 'ledger', ...args, '--ledger', path];

/** Runs Node with `argsFor(copy)`, where `copy` is `path` on a new disk; then copies that disk to `after`. */
async function onDisk(path, prepare, argsFor) {
  const [disk, after] = [scratch(), scratch()];
  const script = `mount -t tmpfs -o size=64k tmpfs "$DISK" && cp "$LEDGER" "$DISK" && { ${prepare}; "$@"; }
    code=$?; cp -R "$DISK/." "$AFTER"; exit $code`;
  const args = ['-rm', 'sh', '-c', script, 'sh', process.execPath, ...argsFor(join(disk, 'ledger.jsonl'))];
  const result = await run('unshare', args, { env: { DISK: disk, LEDGER: path, AFTER: after } });
  return { ...result, files: readdirSync(after), text: textOf(join(after, 'ledger.jsonl')) };
}

describe.skipIf(!canMount)('on a disk of its own', () => {
  const FILL = 'cat /dev/zero > "$DISK/filler" 2> /dev/null';
  const FREEZE = 'mount -o remount,bind,ro "$DISK"';

  test('L14 an append that fills the disk halfway through leaves the file as it was', async () => {
    const path = await ledgerOf('a');
    const result = await onDisk(path, 'true', (copy) => ledgerArgs(copy, 'record', '--input', long));
    expect(result).toMatchObject({ code: 2, stdout: '', text: textOf(path) });
    expect(JSON.parse(result.stderr).error).toMatch(/ledger\.jsonl: the disk is full/);
  });

  test('L15 nothing is mended where the old bytes cannot be saved', async () => {
    const path = fileOf(`${textOf(await ledgerOf('a'))}{"deci`);
    const result = await onDisk(path, FILL, (copy) => ledgerArgs(copy, 'recover'));
    expect(result).toMatchObject({ code: 2, files: ['filler', 'ledger.jsonl'], text: textOf(path) });
    expect(result.stderr).toContain('the disk is full');
  });

  test('L14 a read-only disk refuses an entry', async () => {
    const result = await onDisk(await ledgerOf('a'), FREEZE, (copy) =>
      ledgerArgs(copy, 'record', '--input', long),
    );
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('the disk is read-only') });
  });

  test('L16 a ledger on a read-only disk is checked and remembered', async () => {
    const script = `import * as anchors from '${new URL('../../src/main/ledger/anchor.ts', import.meta.url)}';
      console.log(await anchors.checkRememberedAnchor(process.argv[1]));
      console.log(String((await anchors.rememberedAnchor(process.argv[1])).entries));`;
    const result = await onDisk(await ledgerOf('a'), FREEZE, (copy) => [
      '--input-type=module',
      '-e',
      script,
      copy,
    ]);
    expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(/null.*\n1\n/) });
  });
});

// Root ignores a file's mode, except in a user namespace that it is not mapped into.
const isRoot = process.getuid?.() === 0;
const asUser = (args) =>
  isRoot ? run('unshare', ['-U', process.execPath, ...args]) : run(process.execPath, args);

test.skipIf(isRoot && !canMount)(
  'L14 a read-only file can be read, and is neither extended nor replaced',
  async () => {
    const path = await ledgerOf('a');
    const before = textOf(path);
    chmodSync(path, 0o444);
    expect(await asUser(ledgerArgs(path, 'verify'))).toMatchObject({ code: 0 });
    for (const args of [['record', '--input', JSON.stringify(input('b'))], ['recover']]) {
      const { code, stderr } = await asUser(ledgerArgs(path, ...args));
      expect([code, JSON.parse(stderr).error]).toEqual([
        2,
        expect.stringContaining(`${path}: permission was denied`),
      ]);
    }
    expect([textOf(path), readdirSync(dirname(path))]).toEqual([before, ['ledger.jsonl']]);
  },
);
