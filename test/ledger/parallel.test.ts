import { writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { beforeAll, expect, test } from 'vitest';
import { withDefaults } from '../../src/common/decision.ts';
import { seal } from '../../src/main/ledger/entry.ts';
import { Chain, GENESIS, walkInParallel, walkLedger } from '../../src/main/ledger/walk.ts';
import { input, newPath } from './fixtures.ts';

const lines = [];

beforeAll(() => {
  for (let previous = GENESIS; lines.length < 3000; ) {
    const { id, text } = seal(withDefaults(input(`take-${lines.length}`)), lines.length + 1, previous);
    lines.push(`${text}\n`);
    previous = id;
  }
});

test.each([
  ['nothing wrong', (all) => all, null],
  ['an edit', (all) => all.with(2500, all[2500].replace('take-', 'fake-')), 2501],
  ['a dropped line before an edit', (all) => all.with(2500, '{}\n').toSpliced(1200, 1), 1201],
  ['a torn end', (all) => all.with(-1, all.at(-1).slice(0, 99)), 3000],
])('threads find what one walk does, over several blocks with %s', async (_, change, line) => {
  const path = newPath();
  writeFileSync(path, change(lines).join(''));
  await using file = await open(path);
  const [one, many] = [new Chain(), new Chain()];
  const fault = await walkLedger(file, 0, one);
  expect(fault?.line ?? null).toBe(line);
  expect([await walkInParallel(file, many), many.head]).toEqual([fault, one.head]);
});
