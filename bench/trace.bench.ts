// Tracing against scikit-image's share of the same job, and how it grows with the clip.
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { launcher } from '../test/support/cli.ts';
import { ffmpeg } from '../test/support/numbered.ts';
import { sample } from '../test/support/samples.ts';
import { scratch } from '../test/support/scratch.ts';
import { hasPeer, PYTHON, tracePeer } from '../test/support/trace-peer.ts';
import { against, inNewProcess, printedJson } from './fresh.ts';
import { bestOf, report } from './measure.ts';

const ROUNDS = 3;

if (hasPeer) {
  await race('lineart/dwanko-run', 3);
  await race('lineart/smoke-explosion', 3);
  await race('camel-takes/on-twos');
  const photograph = await fresh(
    `traceFiles(${JSON.stringify([sample('footage/camel/frames/00000.jpg')])}).catch(() => {})`,
  );
  report('Refusing a photograph', photograph.seconds, 's');
} else console.log('  The race is skipped: the sample data, the peer or scikit-image is absent.');

const [short, long] = [await onMovie(60), await onMovie(600)];
report('10× the drawings, time', long.seconds / short.seconds, '×', {
  atMost: 11,
  detail: against(long.seconds, short.seconds),
});
report('10× the drawings, memory', long.megabytes / short.megabytes, '×', {
  atMost: 1.5,
  detail: `${long.megabytes} MB against ${short.megabytes} MB`,
});

/** Each side times itself, from after its imports. Ours includes starting the workers. */
async function race(name, atLeast) {
  const files = globSync(sample(name, '*.png')).sort();
  const times = { peer: [], files: [], take: [] };
  const whole = await bestOf(ROUNDS, {
    peer: async () => times.peer.push((await printedJson(PYTHON, [tracePeer, 'time', ...files])).seconds),
    command: () => printedJson(process.execPath, [launcher, 'trace', '--json', ...files]),
    files: async () => times.files.push((await fresh(`traceFiles(${JSON.stringify(files)})`)).seconds),
    take: async () => times.take.push((await asTake(sample(name))).seconds),
  });
  const [peer, ours, take] = Object.values(times).map((all) => Math.min(...all));
  report(`${name}, speed over the peer`, peer / ours, '×', { atLeast, detail: against(ours, peer) });
  report('  as a new take, which ffmpeg checks first', peer / take, '×', { detail: against(take, peer) });
  report('  as whole processes', whole.peer / whole.command, '×', {
    detail: against(whole.command, whole.peer),
  });
}

/** A ring that is somewhere new on every frame. */
async function onMovie(frames) {
  const path = join(scratch(), 'ring.mp4');
  const ring = "color=white:s=200x200:r=24,format=gray,geq='255*gt(abs(hypot(X-100,Y-100)-90),2)',loop=-1:1";
  const graph = `color=white:s=854x480:r=24[paper];${ring}[ring];[paper][ring]overlay='mod(n*8,640)':'trunc(n/80)*30'`;
  await ffmpeg(['-filter_complex', graph, '-frames:v', `${frames}`, '-preset', 'veryfast', path]);
  return asTake(path);
}

function asTake(path) {
  return fresh(`traceClip(await openClip(${JSON.stringify(path)}))`);
}

function fresh(call) {
  const imports = {
    openClip: 'media/clips/open-clip.ts',
    traceClip: 'measure/trace/trace-clip.ts',
    traceFiles: 'measure/trace/trace-files.ts',
  };
  return inNewProcess(imports, call);
}
