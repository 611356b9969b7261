// Two takes of 4 s beside 3 minutes of footage, against the same lot with the footage trimmed to them.
import { globSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createLot } from '../src/main/lots/create-lot.ts';
import { alignLot } from '../src/main/lots/source/alignment.ts';
import { addTake } from '../src/main/lots/takes/add-take.ts';
import { launcher } from '../test/support/cli.ts';
import { ffmpeg } from '../test/support/numbered.ts';
import { scratch } from '../test/support/scratch.ts';
import { against, processorSeconds } from './fresh.ts';
import { report } from './measure.ts';

const media = scratch();
const [footage, ...takes] = await Array.fromAsync(['shot', 'old', 'new'], async (name, index) => {
  const path = join(media, `${name}.mp4`);
  const picture = `testsrc2=s=854x480:r=24:d=4,hue=h=${index * 50}`;
  await ffmpeg(['-f', 'lavfi', '-i', picture, '-preset', 'veryfast', path]);
  return path;
});
const source = join(media, 'long.mp4');
await ffmpeg(['-stream_loop', '44', '-i', footage, '-c', 'copy', source]);

const [trimmed, whole] = [await costs({ trim: { start: 0, end: 96 } }), await costs({})];
for (const step of ['Opening a round', 'A report']) {
  report(`${step}, processor time over the trimmed lot's`, whole[step] / trimmed[step], '×', {
    atMost: 1.5,
    detail: against(whole[step], trimmed[step]),
  });
}
report("The critics' strips, size over the trimmed lot's", whole.bytes / trimmed.bytes, '×', { atMost: 1.5 });

async function costs(framing) {
  const { lot } = await createLot(join(scratch(), 'walk'), { source });
  await addTake(lot, { name: 'old', media: takes[0] });
  await addTake(lot, { name: 'new', media: takes[1], parent: 'old' });
  await alignLot(lot, { source: framing });
  const home = scratch();
  const timed = (args, within) => processorSeconds(process.execPath, [launcher, ...args], within);
  const reporting = await timed(['export', 'report', lot.path, '-o', join(scratch(), 'report.html')]);
  const opening = await timed(['review', 'open', lot.path], home);
  const sizes = globSync(join(home, 'cache/media/*.mp4')).map((path) => statSync(path).size);
  return { 'Opening a round': opening, 'A report': reporting, bytes: sizes.reduce((a, b) => a + b) };
}
