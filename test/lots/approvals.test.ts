// A named person's word on a take, the take in the cut, and what a check of the lot sees of them.
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkLot, listLots } from '../../src/main/catalog/index.ts';
import { acceptApprovals, decideTake, openLot, readHistory } from '../../src/main/lots/index.ts';
import { closeRound, openRound } from '../../src/main/review/index.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { answer, smallLot, viewOf } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';

const say = (lot, take, decision, by = 'lead', remark = undefined) =>
  decideTake(lot, { take, decision, by, remark });
const filesOf = ({ path }) =>
  readdirSync(join(path, 'approvals'))
    .filter((name) => name.endsWith('.json'))
    .sort();
const faultsOf = async (lot) => (await checkLot(lot)).problems.map(({ file }) => file);

async function cutOf(lot) {
  const { take, state, by } = (await viewOf(lot)).cut;
  return [take, state, by].filter(Boolean).join(' ');
}

async function judge(lot, opinion = { prefers: 'after' }) {
  const round = await openRound(lot, { after: 'new' });
  await answer(lot, round, 0, opinion);
  return closeRound(lot, round.round);
}

test('the command line approves, asks for changes and withdraws, with no footage and no round', async () => {
  const lot = await smallLot({ source: false });
  const run = (command, take, ...flags) =>
    sweatboxJson(['take', command, lot.path, take, '--by', 'lead', ...flags]);
  expect(await run('approve', 'OLD', '--remark', 'Good weight.')).toMatchObject({
    recorded: true,
    cut: { take: 'old', state: 'approved', by: 'lead', remark: 'Good weight.' },
  });
  expect((await run('approve', 'old')).recorded).toBe(false);
  expect(await run('ask-changes', 'new')).toMatchObject({ state: 'changes_asked', cut: { take: 'old' } });
  expect((await run('withdraw', 'old')).cut).toMatchObject({ take: 'new', state: 'changes_asked' });
  expect((await run('withdraw', 'old')).recorded).toBe(false);
  expect((await sweatbox(['take', 'list', lot.path])).stdout).toMatch(
    /Approved by lead: Good weight\.\n.*Withdrawn by lead/,
  );
  expect((await sweatbox(['take', 'approve', lot.path, 'new'])).code).toBe(2);
  expect(filesOf(lot)).toHaveLength(3);
  expect((await readHistory(lot)).entries).toEqual([]);
});

test("a blank name, a missing take, a long remark and withdrawing another's word are refused", async () => {
  const lot = await smallLot({ source: false });
  await say(lot, 'new', 'approved');
  await expect(say(lot, 'new', 'approved', ' \u200b')).rejects.toThrow('The name is blank');
  await expect(say(lot, 'v9', 'approved')).rejects.toThrow('no take named "v9"');
  await expect(say(lot, 'new', 'approved', 'lead', 'x'.repeat(4001))).rejects.toThrow('longer than 4000');
  await expect(say(lot, 'new', 'withdrawn', 'director')).rejects.toThrow('To overrule lead');
  expect(filesOf(lot)).toHaveLength(1);
});

test('whatever people say, in whatever order, the cut is the last take whose last word is an approval', async () => {
  const empty = await smallLot({ source: false });
  const word = fc.tuple(
    fc.constantFrom('old', 'new'),
    fc.constantFrom('approved', 'changes_asked', 'withdrawn'),
    fc.constantFrom('lead', 'director'),
  );
  const property = fc.asyncProperty(fc.array(word, { maxLength: 7, size: 'max' }), async (words) => {
    const path = join(scratch(), 'copy');
    cpSync(empty.path, path, { recursive: true });
    const lot = await openLot(path);
    let standing = [];
    for (const [take, decision, by] of words) {
      const others = standing.filter((each) => each.take !== take || each.by !== by);
      if (decision === 'withdrawn' && others.length === standing.length) continue;
      standing = decision === 'withdrawn' ? others : [...others, { take, decision, by }];
      await say(lot, take, decision, by);
    }
    const last = standing.filter((each) => each === standing.findLast(({ take }) => take === each.take));
    const chosen =
      last.findLast(({ decision }) => decision === 'approved') ?? last.find(({ take }) => take === 'new');
    expect(await cutOf(lot)).toBe(
      chosen ? `${chosen.take} ${chosen.decision} ${chosen.by}` : 'new in_progress',
    );
  });
  await fc.assert(property, { seed: 19, numRuns: 25 });
});

test('approvals and acceptances take turns in the cut, an open round keeps its takes back, and the ledger has only the panel', async () => {
  const lot = await smallLot();
  await say(lot, 'old', 'approved');
  const round = await openRound(lot, { after: 'new' });
  await answer(lot, round, 0, { prefers: 'after' });
  const [{ cut, newest, cover }] = await listLots(lot.path);
  expect([cut.take, cut.state, newest.take, cover.take]).toEqual([null, 'in_round', null, null]);
  await closeRound(lot, round.round);
  expect(await cutOf(lot)).toBe('new accepted');
  const ledger = readFileSync(join(lot.path, 'ledger.jsonl'), 'utf8');
  await say(lot, 'old', 'approved');
  expect(await cutOf(lot)).toBe('old approved lead');
  await say(lot, 'old', 'withdrawn');
  expect(await cutOf(lot)).toBe('new accepted');
  await say(lot, 'new', 'changes_asked');
  expect(await cutOf(lot)).toBe('new changes_asked lead');
  expect(readFileSync(join(lot.path, 'ledger.jsonl'), 'utf8')).toBe(ledger);
});

test('a round with no footage ends in a vote, and its entry is as the ledger rules', async () => {
  const lot = await smallLot({ source: false });
  await judge(lot);
  expect((await viewOf(lot)).ledger).toMatchObject([
    { status: 'milestone_needs_review', is_vote_only: true },
  ]);
  const { stdout } = await sweatbox(['review', 'results', lot.path]);
  expect(stdout).toContain('sweatbox take approve');
  expect(stdout).not.toContain('Needs review');
});

test('a check names any approval that is edited or gone, the last one too, and an edited one does not count', async () => {
  const lot = await smallLot({ source: false });
  await say(lot, 'new', 'changes_asked');
  await say(lot, 'new', 'approved', 'director');
  await say(lot, 'old', 'approved');
  for (const name of filesOf(lot)) {
    const path = join(lot.path, 'approvals', name);
    const bytes = readFileSync(path, 'utf8');
    chmodSync(path, 0o644);
    writeFileSync(path, bytes.replace(/"by": "\w+"/, '"by": "producer"'));
    expect(await faultsOf(lot)).toEqual([`approvals/${name}`]);
    expect(await cutOf(lot)).not.toContain('producer');
    rmSync(path);
    expect(await faultsOf(lot)).toEqual([`approvals/${name}`]);
    writeFileSync(path, bytes);
    expect(await faultsOf(lot)).toEqual([]);
  }

  const last = filesOf(lot).at(-1);
  rmSync(join(lot.path, 'approvals', last));
  await say(lot, 'old', 'changes_asked');
  expect((await checkLot(lot)).problems).toMatchObject([
    { file: `approvals/${last}`, remedy: 'accept_approvals' },
  ]);
  await acceptApprovals(lot);
  expect(await faultsOf(lot)).toEqual([]);
});

test('an approval is of one very take', async () => {
  const lot = await smallLot({ source: false });
  await say(lot, 'old', 'approved');
  const path = join(lot.path, 'takes/old/take.json');
  chmodSync(path, 0o644);
  writeFileSync(path, readFileSync(path, 'utf8').replace('"cycle": false', '"cycle": true'));
  expect(await cutOf(lot)).toBe('new in_progress');
  expect(await faultsOf(lot)).toEqual(['takes/old/take.json']);
});

test("two studios' approvals merge, and the next one binds both", async () => {
  const lot = await smallLot({ source: false });
  const theirs = join(scratch(), 'walk');
  cpSync(lot.path, theirs, { recursive: true });
  await sweatboxJson(['take', 'approve', theirs, 'old', '--by', 'director'], {
    env: { SWEATBOX_HOME: scratch() },
  });
  await say(lot, 'new', 'changes_asked');
  cpSync(join(theirs, 'approvals'), join(lot.path, 'approvals'), { recursive: true });
  expect(await checkLot(lot)).toMatchObject({ ok: true, unknown_signers: [expect.any(String)] });
  expect(await cutOf(lot)).toBe('old approved director');
  await say(lot, 'new', 'approved');
  const { previous } = JSON.parse(readFileSync(join(lot.path, 'approvals', filesOf(lot).at(-1))));
  expect(previous.map(({ name }) => name).sort()).toEqual(filesOf(lot).slice(0, 2));
});

test('decisions that are made at once form one chain', async () => {
  const lot = await smallLot({ source: false });
  await Promise.all(['a', 'b', 'c', 'd'].map((by) => say(lot, 'new', 'approved', by)));
  expect(filesOf(lot).map((name) => Number.parseInt(name, 10))).toEqual([1, 2, 3, 4]);
});
