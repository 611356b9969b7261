// The flawed twins of the two tests whose faults no sound take or page has.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findTest } from '../../src/common/measure/registry.ts';
import { loadPage } from '../../src/main/measure/parts/page.ts';
import { criticPage } from '../../src/main/measure/tests/records.ts';
import { traceRecall } from '../../src/main/measure/tests/trace-recall.ts';
import { openRound } from '../../src/main/review/open.ts';
import { briefFor, showStrip } from '../../src/main/seats/seats.ts';
import { installedPath } from '../../src/main/system/places.ts';
import { findBrowser } from '../../src/main/system/programs.ts';
import { seatOf, smallLot } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';

test('S4 catches a page that is too wide for a phone, and one whose script throws', async () => {
  const lot = await smallLot();
  const seat = await seatOf(lot, await openRound(lot, { after: 'new' }));
  const folder = scratch();
  cpSync(installedPath('dist/pages/critic'), folder, { recursive: true });
  const flaws =
    '<style>form { min-width: 600px }</style><script>if (innerWidth > 500) throw new Error("No pencil")</script>';
  const index = join(folder, 'index.html');
  writeFileSync(index, readFileSync(index, 'utf8').replace('</head>', `${flaws}</head>`));
  const page = await loadPage(findBrowser(), {
    folder,
    brief: await briefFor(seat),
    strip: await showStrip(seat),
  });
  expect(criticPage({ page }, findTest('S4').bar)).toMatchObject({
    status: 'fail',
    details: { faults: [expect.stringMatching(/^At 390 px .* sideways/), 'At 1000 px wide: No pencil'] },
  });
});

test.each([
  ['ink that no stroke covers', { recall: 0.9 }],
  ['a lost piece, however high the recall', { recall: 0.999, piecesKept: 0.9 }],
])('T1 catches %s, on its key', (_, flaw) => {
  const trace = { recall: 0.99, piecesKept: 1, halfWidth: 1, missed: [] };
  const cels = [{ trace }, { trace: { ...trace, missed: [[3, 4]], ...flaw } }];
  const run = (keys) =>
    traceRecall(
      { take: { firstNumber: 1 }, scene: { cels, exposure: [0, 0, 1, 0], keys } },
      findTest('T1').bar,
    );
  expect(run([0, 3]).status).toBe('pass');
  expect(run([0, 2, 3])).toMatchObject({
    status: 'fail',
    worst_frame: 2,
    overlay: [{ strokes: [[[3, 4]]] }],
  });
});
