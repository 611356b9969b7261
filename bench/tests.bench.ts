// All the tests on the camel, against the time that scikit-image takes merely to thin its frames.
import { copyFileSync, cpSync, globSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { TESTS } from '../src/common/measure/registry.ts';
import { createLot } from '../src/main/lots/create-lot.ts';
import { addTake } from '../src/main/lots/takes/add-take.ts';
import { sample } from '../test/support/samples.ts';
import { scratch } from '../test/support/scratch.ts';
import { hasPeer, PYTHON, tracePeer } from '../test/support/trace-peer.ts';
import { against, inNewProcess, printedJson } from './fresh.ts';
import { report } from './measure.ts';

const ROUNDS = 3;
const KEY_EVERY = 8;
const filesOf = (folder) => globSync(sample(folder, '*.*')).sort();

if (hasPeer) {
  const [short, long] = [await camelLot(1), await camelLot(10)];
  const doodles = { model: sample('classifier'), reference: sample('quickdraw/camel.ndjson') };
  const withoutPage = { only: TESTS.flatMap(({ id }) => (id === 'S4' ? [] : id)) };
  // A studio that has measured another take has loaded its critic's page and read its masks.
  const used = scratch();
  await measure(short, 'late', doodles, used);

  const runs = { peer: [], cold: [], next: [], plain: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const home = scratch();
    cpSync(used, home, { recursive: true });
    runs.peer.push(await printedJson(PYTHON, [tracePeer, 'time', ...filesOf('camel-takes/on-twos')]));
    runs.cold.push(await measure(short, 'on-twos', doodles));
    runs.next.push(await measure(short, 'on-twos', doodles, home));
    runs.plain.push(await measure(short, 'on-twos', withoutPage));
  }
  const [peer, cold, next, plain] = Object.values(runs).map((all) =>
    all.reduce((a, b) => (b.seconds < a.seconds ? b : a)),
  );
  for (const [name, { seconds }] of Object.entries({
    'All tests with nothing cached, time over the peer': cold,
    "  as a lot's next take": next,
    '  with nothing cached, and no classifier or browser': plain,
  })) {
    report(name, seconds / peer.seconds, '×', { atMost: 0.5, detail: against(seconds, peer.seconds) });
  }
  const tenfold = await measure(long, 'on-twos', doodles);
  report('10× the frames, time', tenfold.seconds / cold.seconds, '×', {
    atMost: 11,
    detail: against(tenfold.seconds, cold.seconds),
  });
  report('10× the frames, memory', tenfold.megabytes / cold.megabytes, '×', {
    atMost: 1.5,
    detail: `${tenfold.megabytes} MB against ${cold.megabytes} MB`,
  });
} else console.log('  Skipped: the sample data, the peer or scikit-image is absent.');

function measure(lot, take, options, home) {
  const call = `measureTake(${JSON.stringify(lot)}, '${take}', ${JSON.stringify(options)})`;
  return inNewProcess({ measureTake: 'measure/measure.ts' }, call, home);
}

async function camelLot(repeats) {
  const [source, masks, media] = [
    await repeated('footage/camel/frames', repeats),
    await repeated('footage/camel/masks', repeats, 'black'),
    await repeated('camel-takes/on-twos', repeats, 'white'),
  ];
  const design = sample('public-lots/shots/cow/design.json');
  const { lot } = await createLot(join(scratch(), 'camel'), { source, masks, design, category: 'camel' });
  const keys = Array.from({ length: Math.ceil((90 * repeats) / KEY_EVERY) }, (_, key) => key * KEY_EVERY);
  await addTake(lot, { name: 'on-twos', media, keys });
  await addTake(lot, { name: 'late', media: sample('camel-takes/late') });
  return lot;
}

/** With a `paper`, each time round is a pixel further along, so that no picture is one that was seen before. */
async function repeated(name, repeats, paper) {
  const folder = join(scratch(), 'frames');
  mkdirSync(folder);
  const files = filesOf(name);
  for (let round = 0; round < repeats; round++) {
    for (const [index, file] of files.entries()) {
      const path = join(folder, `${round * files.length + index}${file.slice(-4)}`);
      if (!paper || round === 0) copyFileSync(file, path);
      else {
        const shifted = sharp(file).extract({ left: round, top: 0, width: 854 - round, height: 480 });
        writeFileSync(path, await shifted.extend({ right: round, background: paper }).png().toBuffer());
      }
    }
  }
  return folder;
}
