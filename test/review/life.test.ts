import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addFile, lockLot, namesIn, readRecord, snapshotOf } from '../../src/main/lots/files.ts';
import { cancelRound, closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { roundState, takesAnswers } from '../../src/main/rounds/life.ts';
import { answer, smallLot } from '../support/lots.ts';

const asItIs = (value) => value;

test('a snapshot reads a file once, sees its own writes, and is not trusted across a lock', async () => {
  const lot = await smallLot({ source: false });
  const snapshot = snapshotOf(lot);
  const read = async (from) => (await readRecord(from, 'a.json', asItIs))?.record;
  expect([await read(snapshot), await namesIn(snapshot, '.')]).toEqual([undefined, await namesIn(lot, '.')]);

  await addFile(snapshot, 'a.json', '1', 0o644);
  expect(await namesIn(snapshot, '.')).toContain('a.json');
  expect(await read(snapshot)).toBe(1);

  writeFileSync(join(lot.path, 'a.json'), '2');
  expect([await read(snapshot), await read(lot)]).toEqual([1, 2]);
  expect(await lockLot(snapshot, read)).toBe(2);
  expect(await read(snapshot)).toBe(2);
});

test('a snapshot from before a round was cancelled cannot close it, and either move finishes one cut short', async () => {
  const lot = await smallLot();
  const status = await openRound(lot, { after: 'new' });
  const { round } = status;
  const { verdict } = await answer(lot, status);
  const stale = snapshotOf(lot);
  expect(await roundState(stale, round)).toBe('open');

  await cancelRound(lot, round);
  await expect(closeRound(stale, round)).rejects.toThrow('was already cancelled');

  rmSync(join(lot.path, 'reviews', `${verdict}.receipt.json`));
  expect([await roundState(lot, round), await takesAnswers(lot, round)]).toEqual(['closing', false]);
  expect((await closeRound(lot, round)).state).toBe('cancelled');
  expect(readFileSync(join(lot.path, 'ledger.jsonl'), 'utf8')).toBe('');
});
