// The tests against footage, on takes that are made from each clip's true masks: against those masks, and against the
// model's. TRACKING_CLIP=dog runs one clip. TRACKING_LOTS=DIR keeps the lots, so that the model follows each clip once.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { figure } from '../src/common/measure/tests.ts';
import { addTake, createLot, readFollowed } from '../src/main/lots/index.ts';
import { openClip } from '../src/main/media/index.ts';
import { addWeights, followSubject, openFollowable } from '../src/main/subject/index.ts';
import { boundsOf, outlineOf, readMatte } from '../src/main/vision/index.ts';
import { compare, drawn, moved } from '../test/support/masks.ts';
import { BACKGROUNDS, BRUSHES, paintTake } from '../test/support/painted.ts';
import { hasSamples, sample } from '../test/support/samples.ts';
import { scratch } from '../test/support/scratch.ts';
import { NO_MODEL, realModel } from '../test/support/subject.ts';

const TESTS = ['L1', 'M3', 'M10', 'M9', 'M4', 'M6'];
const LOOKS = { ink: [BACKGROUNDS.white, BRUSHES.ink], paint: [BACKGROUNDS.landscape, BRUSHES.shaded] };

const lots = process.env.TRACKING_LOTS ?? scratch();
const clips = hasSamples ? readdirSync(sample('footage')) : [];
const model = hasSamples && (await realModel());
if (model) await addWeights(model);
else console.log(`  ${hasSamples ? NO_MODEL : 'The sample footage is absent.'}`);

for (const [index, clip] of clips.entries()) {
  if (clip !== (process.env.TRACKING_CLIP ?? clip)) continue;
  const [source, masks] = ['frames', 'masks'].map((part) => sample('footage', clip, part));
  const [own, other] = [await truthOf(clip), await truthOf(clips[(index + 2) % clips.length])];
  const takes = takesOf(own, other);
  await tryTakes(
    `${clip}, true masks`,
    (await createLot(join(lots, `${clip}-true`), { source, masks })).lot,
    takes,
  );
  if (!model) continue;
  const { lot } = await createLot(join(lots, clip), { source });
  const prompt = { frame: 0, box: own.box, clicks: [] };
  if (!(await readFollowed(lot))) await followSubject(lot, await openFollowable(lot), prompt, false);
  await tryTakes(`${clip}, the model's`, lot, takes);
}

async function truthOf(clip) {
  const { silhouettes, ...size } = await readMatte(await openClip(sample('footage', clip, 'masks')), {});
  const { left, top, right, bottom } = boundsOf(silhouettes[0]);
  const box = { x: left, y: top, width: right + 1 - left, height: bottom + 1 - top };
  return { size, box, outlines: silhouettes.map((silhouette) => outlineOf(silhouette, size)) };
}

/** Each adds its take to a lot, and resolves to the name. */
function takesOf({ size, outlines }, other) {
  const asVectors = (frames) => (lot) => drawn(lot, frames, { W: size.width, H: size.height });
  const asPictures = (frames, look) => {
    const media = paintTake(frames, size, ...look, 'evenodd');
    return async (lot) => (await addTake(lot, { name: crypto.randomUUID(), media, author: 'A' })).take.name;
  };
  const late = outlines.map((_, frame) => outlines[Math.max(0, frame - 6)]);
  const shifted = (by) => outlines.map((drawing, frame) => moved(drawing, ([x, y]) => [x + by(frame), y]));
  const middle = outlines.length >> 1;
  return {
    ink: asPictures(outlines, LOOKS.ink),
    paint: asPictures(outlines, LOOKS.paint),
    'ink, late': asPictures(late, LOOKS.ink),
    'paint, late': asPictures(late, LOOKS.paint),
    twos: asVectors(outlines.map((_, frame) => outlines[frame - (frame % 2)])),
    pushed: asVectors(shifted((frame) => 4 * (middle - frame))),
    popped: asVectors(shifted((frame) => (frame === middle ? 30 : 0))),
    another: asVectors(other.outlines),
  };
}

async function tryTakes(heading, lot, takes) {
  console.log(`  ${heading}`);
  for (const [name, add] of Object.entries(takes)) {
    const results = await compare(lot, await add(lot), TESTS);
    const cells = TESTS.map((id) => {
      const { status, value, details } = results[id];
      const plants = details.intervals === undefined ? '' : ` (${details.intervals})`;
      const unsure = details.figure === undefined ? '-' : `${figure(details.figure)} unsure`;
      return `${id} ${value === null ? unsure : figure(value)}${plants}${status === 'fail' ? ' FAILS' : ''}`;
    });
    console.log(`    ${name.padEnd(13)}${cells.map((cell) => cell.padEnd(20)).join('')}`);
  }
}
