// A lot shows any change to what it recorded, and raises no alarm for merely having travelled.
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { recoverLedger } from '../../src/main/ledger/recover.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { acceptLedger } from '../../src/main/lots/history.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { roundResults } from '../../src/main/results/results.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { run } from '../support/cli.ts';
import { answer, smallLot, viewOf } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';

async function decide(lot, opinion = {}) {
  const round = await openRound(lot, { after: 'new' });
  await answer(lot, round, 0, opinion);
  return closeRound(lot, round.round);
}

let original;
let first;

beforeAll(async () => {
  original = await smallLot();
  first = await decide(original, { gap: 'two\nlines' });
});
afterEach(() => vi.unstubAllEnvs());

function copyOfLot() {
  const path = join(scratch(), 'walk');
  cpSync(original.path, path, { recursive: true });
  return openLot(path);
}

function edit(lot, file, change) {
  const path = join(lot.path, file);
  chmodSync(path, 0o644);
  writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');
}

const filesIn = ({ path }) =>
  readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) =>
      join(entry.parentPath, entry.name)
        .slice(path.length + 1)
        .replaceAll('\\', '/'),
    );

describe('tampering', () => {
  test('each file of a take, the footage or a round is named when a byte is added or it is gone', async () => {
    const hashed = filesIn(original).filter((file) => file.includes('/') && !file.endsWith('/tests.json'));
    expect(hashed).toHaveLength(11);
    for (const file of hashed) {
      for (const spoil of [
        (lot) => edit(lot, file, (text) => `${text} `),
        (lot) => rmSync(join(lot.path, file)),
      ]) {
        const lot = await copyOfLot();
        spoil(lot);
        expect((await checkLot(lot)).problems.map((problem) => problem.file)).toEqual([file]);
      }
    }
  });

  test.each([
    ['.json', '"yes"', '"no"', 'is not what the critic sent'],
    ['.receipt.json', '"independent": true', '"independent": false', 'has changed since it was signed'],
  ])('results are not shown from an edited verdict%s', async (ending, from, to, message) => {
    const lot = await copyOfLot();
    edit(lot, `reviews/${first.verdicts[0].id}${ending}`, (text) => text.replace(from, to));
    await expect(roundResults(lot, first.round)).rejects.toThrow(message);
  });

  test('a take whose pictures were swapped during a round cannot be accepted', async () => {
    const lot = await copyOfLot();
    const round = await openRound(lot, { after: 'new' });
    await answer(lot, round);
    edit(lot, 'takes/new/media/new.mp4', () =>
      readFileSync(join(lot.path, 'takes/old/media/old.mp4'), 'latin1'),
    );
    await expect(closeRound(lot, round.round)).rejects.toThrow('new.mp4 is not as it was recorded');
  });

  test.each([
    ['shortened', (lot) => edit(lot, 'ledger.jsonl', () => '')],
    ['deleted', (lot) => rmSync(join(lot.path, 'ledger.jsonl'))],
  ])('a %s ledger is caught by the remembered anchor, until the user accepts it', async (_, spoil) => {
    const lot = await copyOfLot();
    const unrecorded = expect.objectContaining({ message: expect.stringContaining('not in the ledger') });
    await checkLot(lot);
    spoil(lot);
    expect((await checkLot(lot)).problems).toEqual([
      expect.objectContaining({ file: 'ledger.jsonl', remedy: 'accept' }),
      unrecorded,
    ]);
    await acceptLedger(lot);
    expect((await checkLot(lot)).problems).toEqual([unrecorded]);
    await closeRound(lot, (await viewOf(lot)).rounds[0].round);
    expect((await checkLot(lot)).ok).toBe(true);
  });

  test('on a shortened ledger no round opens, and an open one does not close', async () => {
    const lot = await copyOfLot();
    await checkLot(lot);
    const round = await openRound(lot, { after: 'new' });
    await answer(lot, round);
    edit(lot, 'ledger.jsonl', () => '');
    await expect(openRound(lot, { after: 'old' })).rejects.toThrow('ledger.jsonl');
    await expect(closeRound(lot, round.round)).rejects.toThrow('ledger.jsonl');
    expect((await viewOf(lot)).rounds.at(-1).state).toBe('open');
  });
});

test('a new lot where a deleted one was does not inherit its anchor', async () => {
  const lot = await copyOfLot();
  await checkLot(lot);
  rmSync(lot.path, { recursive: true });
  expect((await checkLot((await createLot(lot.path, {})).lot)).ok).toBe(true);
});

describe('git', () => {
  async function git(cwd, ...args) {
    const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
    return run('git', [...settings.flatMap((each) => ['-c', each]), ...args], { cwd });
  }

  async function commit({ path }) {
    await git(path, 'add', '.');
    expect((await git(path, 'commit', '-m', 'Work')).code).toBe(0);
  }

  async function repository() {
    const lot = await copyOfLot();
    await git(lot.path, 'init');
    await commit(lot);
    return lot;
  }

  async function cloneOnAnotherMachine({ path }) {
    const folder = scratch();
    await git(folder, 'clone', '--config', 'core.autocrlf=true', path, 'walk');
    vi.stubEnv('SWEATBOX_HOME', scratch());
    return openLot(join(folder, 'walk'));
  }

  test('a clone with autocrlf and another signing key raises no alarm, and can trust the signer', async () => {
    const clone = await cloneOnAnotherMachine(await repository());
    const key = first.verdicts[0].receipt.signature.public_key;
    expect(await checkLot(clone)).toEqual({ ok: true, problems: [], unknown_signers: [key] });
    writeFileSync(join(clone.path, '../sweatbox.json'), JSON.stringify({ trusted_keys: [key] }));
    expect(await roundResults(clone, first.round)).toEqual({ ...first, sealed_here: false });
  });

  test('two clones that each close a round merge to a named fork, which recovery mends with nothing lost', async () => {
    const ours = await repository();
    const theirs = await cloneOnAnotherMachine(ours);
    const theirResults = await decide(theirs, { after: { event: 'no' } });
    await commit(theirs);
    vi.unstubAllEnvs();
    const ourResults = await decide(ours);
    await commit(ours);

    await git(ours.path, 'pull', '--no-rebase', theirs.path);
    expect((await checkLot(ours)).problems).toEqual([
      { file: 'ledger.jsonl', message: expect.stringContaining('fork'), remedy: 'recover' },
    ]);
    await recoverLedger(join(ours.path, 'ledger.jsonl'));
    expect((await checkLot(ours)).ok).toBe(true);
    expect((await viewOf(ours)).ledger.map(({ round, status }) => [round, status])).toEqual([
      [first.round, 'accepted'],
      [ourResults.round, 'accepted'],
      [theirResults.round, 'rejected'],
    ]);
  });
});
