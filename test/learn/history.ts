// Folders of lots that hold nothing but a ledger's worth of history.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { improve } from '../../src/main/learn/improve/improve.ts';
import { initLedger, recordEntry } from '../../src/main/ledger/record.ts';
import { input } from '../ledger/fixtures.ts';
import { scratch } from '../support/scratch.ts';

export const result = (name, status, constraint = false) => ({ name, status, constraint });

/** Each of `changes` is an entry, and the child of the one before. */
export async function lotWith(folder, name, changes, item = {}) {
  const ledger = join(folder, name, item.kind === 'batch' ? 'data/repair-ledger.jsonl' : 'ledger.jsonl');
  mkdirSync(join(ledger, '..'), { recursive: true });
  writeFileSync(join(folder, name, 'item.json'), JSON.stringify({ title: name, ...item }));
  await initLedger(ledger);
  const source = { identity: name, interval: { start: 0, end: 24, unit: 'frames' } };
  for (const [index, change] of changes.entries()) {
    const parent = index === 0 ? null : `v${index}`;
    await recordEntry(ledger, input(`v${index + 1}`, { parent, source, ...change }));
  }
  return ledger;
}

/** Two lots in which sliding feet were turned down by the animator's own say, and a retiming mended them. */
export async function slidingTwice(folder = scratch()) {
  for (const name of ['hop', 'trot']) {
    await lotWith(folder, name, [
      { measured_tests: [result('M4', 'fail')], critic: { verdict: 'bar_not_met', independent: false } },
      {
        measured_tests: [result('M4', 'pass')],
        action: { type: 'retime', details: `Held the ${name} down.` },
      },
    ]);
  }
  return folder;
}

export const find = (survey, id) => survey.improvements.find(({ candidate }) => candidate.id.startsWith(id));

export async function moveAlong(folder, id, path = ['evaluating', 'review-required', 'promoted']) {
  let survey;
  for (const to of path) survey = await improve(folder, { id, to, by: 'Supervisor' });
  return find(survey, id);
}
