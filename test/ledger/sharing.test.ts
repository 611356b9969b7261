import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import * as fc from 'fast-check';
import { beforeAll, expect, test, vi } from 'vitest';
import { readLedger, verifyLedger } from '../../src/main/ledger/read.ts';
import { recordEntry } from '../../src/main/ledger/record.ts';
import { recoverLedger } from '../../src/main/ledger/recover.ts';
import { LOCK_WAIT_SECONDS, withFileLock } from '../../src/main/system/lock.ts';
import { scratch } from '../support/scratch.ts';
import { hasPeer, hasPython, input, ledgerOf, peer, revisionsIn, withPeer } from './fixtures.ts';

const PYTHON_WRITER = `
path, name, count, template = sys.argv[1:]
for n in range(int(count)):
    revision = f"{name}-{n}"
    with open(f"{path}.{name}", "w") as given:
        json.dump({**json.loads(template), "revision": revision, "after_refs": [revision]}, given)
    peer.main("append", path, given.name)`;

const folder = scratch();
const writer = join(folder, 'writer.cjs');
const writerArgs = (path, name, count) => [path, name, String(count), JSON.stringify(input('any'))];
const idsIn = (printed) => printed.match(/[0-9a-f]{64}/g) ?? [];

// Hundreds of processes start here, and a bundle starts several times faster than the sources.
beforeAll(() => {
  const entryPoints = [join(import.meta.dirname, 'writer.ts')];
  return build({ entryPoints, outfile: writer, bundle: true, platform: 'node', external: ['koffi'] });
});

function startWriter(...args) {
  const env = {
    ...process.env,
    NODE_PATH: join(import.meta.dirname, '../../node_modules'),
    NODE_COMPILE_CACHE: folder,
  };
  return spawn(process.execPath, [writer, ...writerArgs(...args)], { env });
}

async function reportedBy(child) {
  const [printed] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return idsIn(printed);
}

/** Holds the lock on `path` until the function that it returns is called. */
async function holding(path, mode) {
  const file = await open(path, 'r+');
  const [taken, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const held = withFileLock(file, mode, () => {
    taken.resolve();
    return released.promise;
  });
  await taken.promise;
  return async () => {
    released.resolve();
    await held;
    await file.close();
  };
}

const isPending = async (promise) => (await Promise.race([promise, sleep(150, 'pending')])) === 'pending';

test.skipIf(!hasPeer)(
  'L14 8 writers, half of them Python, make 400 appends with none lost or doubled',
  async () => {
    const path = await ledgerOf();
    const writers = ['a', 'b', 'c', 'd'].flatMap((name) => [
      startWriter(path, `node-${name}`, 50),
      spawn('python3', [...withPeer(PYTHON_WRITER), ...writerArgs(path, `python-${name}`, 50)]),
    ]);
    const reported = (await Promise.all(writers.map(reportedBy))).flat();
    const { entries, fault } = await readLedger(path);
    expect(fault).toBeNull();
    expect(reported).toHaveLength(400);
    expect(entries.map(({ id }) => id).sort()).toEqual(reported.sort());
    expect(JSON.parse((await peer('verify', path)).stdout).entries).toBe(400);
  },
);

test('L14 8 writers make 400 appends each, with none lost or doubled @long', async () => {
  const path = await ledgerOf();
  const reported = await Promise.all([...'abcdefgh'].map((name) => reportedBy(startWriter(path, name, 400))));
  const { entries, fault } = await readLedger(path);
  expect([fault, entries.length]).toEqual([null, 3200]);
  expect(entries.map(({ id }) => id).sort()).toEqual(reported.flat().sort());
}, 300_000);

test('L14 L15 200 writers killed at random moments lose no entry that they reported @long', async () => {
  const fours = await fc.sample(fc.array(fc.nat(60), { minLength: 4, maxLength: 4 }), { numRuns: 50 });
  let total = 0;
  for (const lifetimes of fours) {
    const path = await ledgerOf();
    const lives = lifetimes.map(async (lifetime, n) => {
      const child = startWriter(path, `w${n}`, Infinity);
      child.stderr.once('data', () => setTimeout(() => child.kill('SIGKILL'), lifetime));
      return reportedBy(child);
    });
    const reported = (await Promise.all(lives)).flat();
    await recoverLedger(path);
    const { entries, fault } = await readLedger(path);
    expect(fault).toBeNull();
    expect(entries.map(({ id }) => id)).toEqual(expect.arrayContaining(reported));
    await recordEntry(path, input('survivor'));
    total += reported.length;
  }
  expect(fours.flat()).toHaveLength(200);
  expect(total).toBeGreaterThan(0);
}, 300_000);

test('L14 readers share the lock, and a writer waits for them', async () => {
  const path = await ledgerOf('a');
  const release = await holding(path, 'shared');
  expect(await verifyLedger(path)).toMatchObject({ ok: true });
  const recording = recordEntry(path, input('b'));
  expect(await isPending(recording)).toBe(true);
  await release();
  expect(await recording).toMatchObject({ sequence: 2 });
});

test.skipIf(!hasPython)("L14 Python's flock holds a reader off, until its holder dies", async () => {
  const path = await ledgerOf('a');
  const script =
    'import fcntl, sys; f = open(sys.argv[1]); fcntl.flock(f, fcntl.LOCK_EX); print(flush=True); input()';
  const holder = spawn('python3', ['-c', script, path]);
  await once(holder.stdout, 'data');
  const reading = verifyLedger(path);
  const waited = await isPending(reading);
  holder.kill('SIGKILL');
  expect([waited, (await reading).ok]).toEqual([true, true]);
});

test('L14 waiting ends in an error that names the file', async ({ onTestFinished }) => {
  const path = await ledgerOf();
  onTestFinished(await holding(path, 'exclusive'));
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += LOCK_WAIT_SECONDS * 100));
  onTestFinished(() => clock.mockRestore());
  await expect(recordEntry(path, input('a'))).rejects.toThrow(`${path} is still locked after 60 seconds`);
});

test.skipIf(process.platform === 'win32')(
  'L14 a waiting writer appends to the file that has the name by then',
  async () => {
    const path = await ledgerOf('old');
    const release = await holding(path, 'exclusive');
    const recording = recordEntry(path, input('b'));
    await isPending(recording);
    renameSync(await ledgerOf('new'), path);
    await release();
    await recording;
    expect(revisionsIn(path)).toEqual(['new', 'b']);
  },
);
