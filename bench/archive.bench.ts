// BENCH_TAKES=1 runs it at a tenth of the size.
import { join } from 'node:path';
import sharp from 'sharp';
import { createBag } from '../src/main/archive/create/create.ts';
import { restoreBag } from '../src/main/archive/restore/restore.ts';
import { createLot } from '../src/main/lots/create-lot.ts';
import { addTake } from '../src/main/lots/takes/add-take.ts';
import { bagit } from '../test/archive/fixtures.ts';
import { run, sweatbox } from '../test/support/cli.ts';
import { scratch } from '../test/support/scratch.ts';
import { against } from './fresh.ts';
import { bestOf, report, seconds } from './measure.ts';

const TAKES = Number(process.env.BENCH_TAKES ?? 10);
const FRAMES = 500;
/** Uncompressed, each frame is 200 kB. */
const SIZE = { width: 260, height: 256, channels: 3 };
/** On Linux a child's maxRSS starts at its parent's, and VmHWM does not. */
const REPORT_PEAK = `--import=data:text/javascript,import{readFileSync}from'node:fs';process.on('exit',()=>console.error(readFileSync('/proc/self/status','utf8')))`;

/** Its takes cite every frame by hash, so verifying has more to do than the peer has. */
async function largeLot() {
  const { lot } = await createLot(join(scratch(), 'walk'), {});
  const media = scratch();
  for (let take = 1; take <= TAKES; take++) {
    for (let frame = 0; frame < FRAMES; frame++) {
      const background = { r: frame % 256, g: frame >> 8, b: take };
      await sharp({ create: { ...SIZE, background } })
        .png({ compressionLevel: 0 })
        .toFile(join(media, `${1000 + frame}.png`));
    }
    await addTake(lot, { name: `v${take}`, media });
  }
  return lot;
}

async function succeeding(running) {
  const result = await running;
  if (result.code !== 0) throw new Error(result.stdout + result.stderr.slice(-2000));
  return result;
}

const lot = await largeLot();
const bag = join(scratch(), 'bag');
let made;
const creating = await seconds(async () => {
  made = await createBag([lot], bag);
});
console.log(`  ${made.files} files, ${Math.round(made.bytes / 1e6)} MB`);

let peak = 0;
// Whole processes, start-up included, with the files in the system's cache.
const best = await bestOf(3, {
  ...(bagit && { peer: () => succeeding(run(bagit, ['--validate', '--quiet', bag])) }),
  sweatbox: async () => {
    const env = process.platform === 'linux' ? { NODE_OPTIONS: REPORT_PEAK } : {};
    const { stderr } = await succeeding(sweatbox(['archive', 'verify', bag], { env }));
    for (const [, kilobytes] of stderr.matchAll(/VmHWM:\s*(\d+)/g)) peak = Math.max(peak, kilobytes / 1024);
  },
});
if (bagit) {
  const detail = against(best.sweatbox, best.peer);
  report('verify, speed over bagit.py in one process', best.peer / best.sweatbox, '×', {
    atLeast: 1.5,
    detail,
  });
} else report('verify (no race: bagit.py is not on the path)', best.sweatbox, 's');
if (peak > 0) report('verify, peak memory', peak, 'MB', { atMost: 200 });
report('create, with its page and reading back', creating, 's');
report('restore', await seconds(() => restoreBag(bag, join(scratch(), 'walk'))), 's');
