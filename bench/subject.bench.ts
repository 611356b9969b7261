// Following a subject: overlap with the DAVIS authors' masks, and time over the model's own.
import { readdirSync } from 'node:fs';
import { mean } from '../src/common/statistics.ts';
import { openClip } from '../src/main/media/index.ts';
import { followClip } from '../src/main/subject/follow.ts';
import { addWeights, outlineSubject } from '../src/main/subject/index.ts';
import { Sam } from '../src/main/subject/model/sam.ts';
import { overlap } from '../src/main/subject/shapes.ts';
import { boundsOf, readMatte } from '../src/main/vision/index.ts';
import { hasSamples, sample } from '../test/support/samples.ts';
import { NO_MODEL, realModel } from '../test/support/subject.ts';
import { median, report, seconds } from './measure.ts';

const model = hasSamples && (await realModel());
if (model) {
  await addWeights(model);
  await clicks('camel');
  const overlaps = [];
  for (const name of readdirSync(sample('footage'))) overlaps.push(await follow(name));
  report('Mean overlap', mean(overlaps), '', { atLeast: 0.8 });
} else console.log(`  Skipped. ${hasSamples ? NO_MODEL : 'The sample footage is absent.'}`);

async function clicks(name) {
  const clip = await openClip(sample('footage', name, 'frames'), {});
  const footage = { clip, span: { start: 0, end: clip.frames } };
  const click = (frame, x) =>
    seconds(() => outlineSubject(footage, { frame, clicks: [{ x, y: 200, on: true }] }));
  report('The first click, which loads the model', await click(0, 460), 's');
  report('The first click on another frame', await click(1, 460), 's');
  const times = [];
  for (let x = 450; x < 459; x++) times.push(await click(1, x));
  report('A further click', 1000 * median(times), 'ms', { atMost: 200 });
}

async function follow(name) {
  const [clip, masks] = await Promise.all(
    ['frames', 'masks'].map((part) => openClip(sample('footage', name, part), {})),
  );
  const truth = await readMatte(masks, {});
  const { left, top, right, bottom } = boundsOf(truth.silhouettes[0]);
  const box = { x: left, y: top, width: right + 1 - left, height: bottom + 1 - top };
  const sam = await Sam.open();
  let found;
  const time = await seconds(async () => {
    found = await followClip(
      sam,
      clip,
      { start: 0, end: clip.frames },
      [{ frame: 0, box, clicks: [] }],
      null,
      {},
    );
  });
  const each = truth.silhouettes.map((runs, frame) => overlap(found.matte.silhouettes[frame], runs, truth));
  const flagged = found.troubles.reduce((count, { start, end }) => count + end - start, 0);
  report(`${name}, overlap`, mean(each), '', {
    detail: `${mean(each).toFixed(3)}, least ${Math.min(...each).toFixed(2)}; ${flagged} frames flagged`,
  });
  report("  time over the model's own", (1000 * time) / sam.ms, '×', {
    atMost: 1.3,
    detail: `${(time / clip.frames).toFixed(2)} s a frame; ${sam.pictures} runs for ${clip.frames} frames; ${Math.round(process.memoryUsage.rss() / 2 ** 20)} MB`,
  });
  return mean(each);
}
