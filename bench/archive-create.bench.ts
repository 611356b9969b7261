// Archiving a take of noisy 480p frames, against copying and hashing them. BENCH_FRAMES=120 is quicker.
import { join } from 'node:path';
import { createLot } from '../src/main/lots/create-lot.ts';
import { addTake } from '../src/main/lots/takes/add-take.ts';
import { launcher } from '../test/support/cli.ts';
import { ffmpeg } from '../test/support/numbered.ts';
import { scratch } from '../test/support/scratch.ts';
import { against, processorSeconds } from './fresh.ts';
import { report } from './measure.ts';

const FRAMES = process.env.BENCH_FRAMES ?? '480';
const COPY_AND_HASH = 'cp -r "$0" "$1" && sync -f "$1" && find "$1" -type f -exec sha256sum {} +';

const media = scratch();
const noise = ['-f', 'lavfi', '-i', 'testsrc2=s=854x480:r=24,noise=alls=30:allf=t'];
await ffmpeg([...noise, '-frames:v', FRAMES, '-compression_level', '1', join(media, '%04d.png')]);
const { lot } = await createLot(join(scratch(), 'walk'), {});
await addTake(lot, { name: 'v1', media });

const peer = await processorSeconds('sh', ['-c', COPY_AND_HASH, lot.path, join(scratch(), 'copy')]);
for (const name of ['The first archive', "With its page's movie in the cache"]) {
  const args = [launcher, 'archive', 'create', lot.path, '-o', join(scratch(), 'bag')];
  const spent = await processorSeconds(process.execPath, args, process.env.SWEATBOX_HOME);
  report(`${name}, processor time over the peer`, spent / peer, '×', {
    atMost: 3,
    detail: against(spent, peer),
  });
}
