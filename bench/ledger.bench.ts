import { appendFileSync } from 'node:fs';
import { withDefaults } from '../src/common/decision.ts';
import { seal } from '../src/main/ledger/entry.ts';
import { recordEntry } from '../src/main/ledger/record.ts';
import { hasPeer, input, ledgerOf, newPath, peer } from '../test/ledger/fixtures.ts';
import { sweatbox } from '../test/support/cli.ts';
import { bestOf, median, report, seconds } from './measure.ts';

const REPORT_PEAK = `--import=data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))`;
const milliseconds = (time) => `${(time * 1000).toFixed(2)} ms`;

async function generated(count) {
  const path = newPath();
  await peer('generate', path, String(count));
  return path;
}

/** Whole processes, start-up included. */
async function verifying(path, count, targets = {}) {
  const heads = new Set();
  let peak = 0;
  const best = await bestOf(3, {
    peer: async () => heads.add(JSON.parse((await peer('verify', path)).stdout).head),
    sweatbox: async () => {
      const { stdout, stderr } = await sweatbox(['ledger', 'verify', '--ledger', path], {
        env: { NODE_OPTIONS: REPORT_PEAK },
      });
      heads.add(JSON.parse(stdout).head);
      peak = Math.max(peak, Number(stderr) / 1024);
    },
  });
  if (heads.size !== 1) throw new Error('Sweatbox and the peer found different heads.');
  const detail = `${best.sweatbox.toFixed(2)} s, peer ${best.peer.toFixed(2)} s`;
  report(`verify ${count} entries, speed over the Python peer`, best.peer / best.sweatbox, '×', {
    ...targets.speed,
    detail,
  });
  report(`verify ${count} entries, peak memory`, peak, 'MB', targets.memory);
}

async function appending(large) {
  const first = await seconds(() => recordEntry(large, input('first')));
  report('first append of a process, which verifies all', first, 's');

  const times = { empty: [], large: [] };
  for (let n = 0; n < 101; n++) {
    const empty = await ledgerOf();
    times.empty.push(await seconds(() => recordEntry(empty, input(`take-${n}`))));
    times.large.push(await seconds(() => recordEntry(large, input(`take-${n}`))));
  }
  const detail = `${milliseconds(median(times.large))}, empty ${milliseconds(median(times.empty))}`;
  report('later appends, cost over an empty ledger', median(times.large) / median(times.empty), '×', {
    atMost: 2,
    detail,
  });

  const last = await recordEntry(large, input('last'));
  appendFileSync(large, `${seal(withDefaults(input('theirs')), last.sequence + 1, last.id).text}\n`);
  const noticing = await seconds(() => recordEntry(large, input('child', { parent: 'theirs' })));
  report("append after another writer's, which rehashes the file", noticing, 's');
}

if (hasPeer) {
  await verifying(await generated(10_000), '10,000');
  const large = await generated(100_000);
  await verifying(large, '100,000', { speed: { atLeast: 6 }, memory: { atMost: 300 } });
  await appending(large);
} else {
  console.log('  skipped: the Python peer is not here');
}
