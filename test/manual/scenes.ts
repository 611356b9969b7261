// What each page takes for granted. A scene sets its desk, and may return what has to happen just before
// the line that starts with some words. That in turn may return how the line is typed.

import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { replyText } from '../../src/common/review/packets.ts';
import { findLots } from '../../src/main/catalog/find-lots.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { allRoundStatuses } from '../../src/main/rounds/status.ts';
import { addWeights } from '../../src/main/subject/index.ts';
import { onPath } from '../../src/main/system/programs.ts';
import { sheetText } from '../exchange/sheets.ts';
import { slidingTwice } from '../learn/history.ts';
import { beepFile } from '../support/beeps.ts';
import {
  configOf,
  fence,
  fenceRecords,
  linesOf,
  modelBytes,
  recordOf,
  serveFiles,
} from '../support/doodles.ts';
import { saying } from '../support/kinds.ts';
import { answer } from '../support/lots.ts';
import { paintFrames, walker } from '../support/masks.ts';
import { ffmpeg, numberedMovie } from '../support/numbered.ts';
import { greenHd } from '../support/odd-movies.ts';
import { verdictsFor } from '../support/packets.ts';
import { realModel } from '../support/subject.ts';
import { otioClip, otioTrack, writeTimeline } from '../support/timelines.ts';
import { STRIDE } from './desk.ts';
import { blocksIn } from './pages.ts';

const withLot = async (desk) => void (await desk.makeLot());
const withRound = async (desk) => void (await openRound(await desk.makeLot(), { after: 'v2', critics: 3 }));

async function withDecision(desk, opinion = {}) {
  const lot = await desk.makeLot();
  const status = await openRound(lot, { after: 'v2' });
  await answer(lot, status, 0, opinion);
  await closeRound(lot, status.round);
}

/** Critics answer every seat of the lot's last round. */
async function seatCritics(desk) {
  const lot = await openLot(desk.path('shots/walk'));
  const [status] = await allRoundStatuses(lot);
  for (const seat of status.seats.keys()) await answer(lot, status, seat);
}

/** The two downloads, from a server of our own in place of the hosts that the page names. */
async function downloadsFromLoopback() {
  const records = fenceRecords().map((record) => ({ ...record, word: 'camel' }));
  const files = {
    '/camel.ndjson': linesOf(records),
    '/model.onnx': modelBytes(),
    '/config.json': configOf(['camel', 'pole']),
  };
  const server = await serveFiles(files);
  onTestFinished(() => void server[Symbol.dispose]());
  const script = `const real = fetch; globalThis.fetch = (url, init) => real('${server.origin}/' + String(url).split('/').at(-1), init);`;
  return { env: { NODE_OPTIONS: `--import=data:text/javascript;base64,${btoa(script)}` } };
}

export const SCENES = {
  'docs/studio/approvals.md': withLot,
  'docs/studio/mistakes.md': withLot,
  'docs/studio/notes.md': withLot,
  'docs/studio/sound.md': async (desk) => {
    await desk.makeLot();
    await beepFile(desk.path('dialogue.wav'), 5);
  },
  'docs/command-line.md': (desk) => ({ 'sweatbox review status': () => seatCritics(desk) }),
  'docs/guides/archivist.md': withDecision,
  'docs/guides/lead.md': withLot,
  'docs/archiving.md': async (desk) => {
    await withDecision(desk);
    await desk.type('sweatbox archive create shots/walk -o walk-2026');
    const inBag = () => ({ cwd: 'walk-2026' });
    const bagit = process.env.BAGIT ?? onPath('bagit.py');
    const env = { PATH: `${dirname(bagit ?? '')}:${process.env.PATH}` };
    return { sha256sum: inBag, 'bagit.py': () => ({ ...inBag(), env, skip: !bagit }), 'cd sweatbox': inBag };
  },
  'docs/ledger.md': async (desk) => {
    await withDecision(desk);
    desk.write('v2.json', blocksIn('docs/ledger.md', 'json')[0]);
    desk.write('elsewhere/.keep', '');
  },
  'docs/tests.md': withLot,
  'docs/learning/improving.md': async (desk) => void (await slidingTwice(desk.path('shots'))),
  'docs/learning/pairs.md': withDecision,
  'docs/methods/doodles.md': async (desk) => {
    desk.write('camel.json', JSON.stringify(recordOf(fence(), 'camel')));
    await desk.makeLot();
    return { 'sweatbox reference add': downloadsFromLoopback, 'sweatbox model add': downloadsFromLoopback };
  },
  'docs/methods/guards.md': async (desk) => {
    await addTake(await desk.makeLot(), { name: 'v3', media: desk.path('walk-v2'), author: 'Author A' });
  },
  'docs/methods/masks.md': async (desk) => {
    for (const name of ['shots/run', 'shots/hop'])
      await createLot(desk.path(name), { source: desk.path('reference.mov') });
    const polygons = STRIDE.map((frame) => walker(frame));
    desk.copy(paintFrames(polygons), 'masks');
    desk.write('masks.json', JSON.stringify(polygons));
    return { 'sweatbox test': () => desk.makeLot() };
  },
  'docs/methods/tracing.md': (desk) => {
    const copies = {
      'key_01.png': 'walk-v2/1.png',
      'key_05.png': 'walk-v2/5.png',
      frames: 'walk-v2',
      'walk.mp4': 'walk-v1.mp4',
    };
    for (const [to, from] of Object.entries(copies)) desk.copy(from, to);
  },
  'docs/rounds/kinds.md': async (desk) => {
    const lot = await desk.makeLot();
    const closeStory = async () => {
      const status = (await allRoundStatuses(lot)).find(({ kind }) => kind === 'story');
      for (const seat of status.seats.keys())
        await answer(
          lot,
          status,
          seat,
          saying({ action: 'a walk', animals: 'a camle and a giraffe' }, { preference: null }),
        );
      await closeRound(lot, status.round);
    };
    return { 'sweatbox review marking': closeStory };
  },
  'docs/learning/preference.md': (desk) => desk.makeLot().then(() => ({})),
  'docs/rounds/rankings.md': async (desk) => {
    await desk.makeLot();
    await desk.type('sweatbox take retime shots/walk twos --parent v2 --holds 2');
    desk.write('votes.csv', 'a,b,winner\nv1,v2,v2\nv2,v3,\n');
    const answerPacket = async () => {
      // The command's own clock must allow for a viewing.
      await sleep(3000);
      desk.write('answers.txt', await replyText(verdictsFor(desk.path('ranking.html'), { sides: {} })));
    };
    return { 'sweatbox rank import': answerPacket };
  },
  'docs/rounds/packets.md': async (desk) => {
    await withRound(desk);
    const reply = () => replyText(verdictsFor(desk.path('review.html')));
    const answerBoth = async () => {
      // The command's own clock must allow for a viewing.
      await sleep(3000);
      desk.write('verdicts-1a2b3c4d.txt', await reply());
      const blank = JSON.parse(readFileSync(desk.path('review/answer.template.json'), 'utf8'));
      const yes = { ready: 'yes', event: 'yes', identity: 'yes' };
      desk.write(
        'review/answer.json',
        JSON.stringify({ ...blank, preference: 'A', sides: { A: yes, B: yes } }),
      );
    };
    return {
      'sweatbox review import shots/': answerBoth,
      'sweatbox review import shots -': async () => ({ input: await reply() }),
    };
  },
  'docs/rounds/pins.md': (desk) =>
    withDecision(desk, { marks: JSON.parse(blocksIn('docs/rounds/pins.md', 'json')[0]) }),
  'docs/guides/teacher.md': async (desk) => {
    for (const author of ['Author A', 'Author B']) {
      desk.copy('walk-v1.mp4', `Downloads/week-1/${author}/hop v1.mp4`);
      desk.copy('walk-v2', `Downloads/week-1/${author}/hop v2`);
    }
    desk.write('roster.txt', 'Author A\nAuthor B\n');
    const judge = async () => {
      const lot = await openLot((await findLots(desk.path('class')))[0]);
      const status = (await allRoundStatuses(lot)).at(0);
      await answer(lot, status, 0, { name: 'Author B' });
    };
    return { 'sweatbox screening close': judge };
  },
  'docs/rounds/screenings.md': async (desk) => {
    await Promise.all([desk.makeLot('class/walk'), desk.makeLot('class/run')]);
    desk.write('roster.txt', 'Author A\nAuthor B\n');
  },
  'docs/rounds/sharing.md': withRound,
  'docs/studio/exchange.md': async (desk) => {
    await withDecision(desk);
    desk.write(
      'cut07/cut07.xdts',
      sheetText(4, {
        A: [
          [0, '1'],
          [2, '2'],
        ],
      }),
    );
    for (const cel of [1, 2]) desk.copy(`walk-v2/${cel}.png`, `cut07/A/${cel}.png`);
  },
  'docs/studio/film.md': async (desk) => {
    for (const name of ['shots/walk', 'shots/run']) await desk.makeLot(name);
    await ffmpeg(['-f', 'lavfi', '-i', 'sine=duration=1', desk.path('mix.wav')]);
    const clips = ['walk_v2.mov', 'Opening', 'run', 'jump'].map((name) => otioClip(name, 2, 12));
    writeTimeline(desk.path('edit.otio'), otioTrack(clips));
  },
  'docs/studio/media.md': async (desk) => {
    await addTake(await desk.makeLot(), { name: 'v3', media: await greenHd(desk.path('hd.mp4')) });
    desk.copy('walk-v2', 'walk-v1');
    desk.copy('walk-v1.mp4', 'walk-v2.mov');
    await numberedMovie(desk.path('phone.mp4'), { frames: 80 });
  },
  'docs/studio/subject.md': async (desk) => {
    await desk.makeLot();
    const model = await realModel();
    if (!model) return { sweatbox: () => ({ skip: true }) };
    desk.copy(model, 'usb/model.safetensors');
    // The download then has nothing left to fetch.
    await addWeights(model);
  },
  'docs/studio/reports.md': withDecision,
};
