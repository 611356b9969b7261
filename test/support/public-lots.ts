// A made-up checkout with one lot of each public family. Its pictures carry their frame numbers and a tag.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { initLedger, recordEntry } from '../../src/main/ledger/record.ts';
import { input } from '../ledger/fixtures.ts';
import { movies } from './movies.ts';
import { numberedFrame, numberedSequence, upTo } from './numbered.ts';
import { scratch } from './scratch.ts';

export const BATCH = 'batches/2026-01-05-first-wave';
const STILL_TAG = 5;
export const FOOTAGE_TAG = 6;

const DOODLE = {
  key_id: '0000000000000001',
  word: 'owl',
  drawing: [
    [
      [0, 120, 255, 0],
      [200, 0, 200, 200],
    ],
  ],
};
const raw = { width: 160, height: 90, channels: 4 };
const still = (number, tag = STILL_TAG) => sharp(numberedFrame(number, { tag }), { raw }).png().toBuffer();

export async function publicCheckout(root = scratch()) {
  const put = (file, content) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), Buffer.isBuffer(content) ? content : JSON.stringify(content));
  };
  const item = (file, id, kind, more) =>
    put(file, { lot: 'SM-0900', id, kind, title: `The ${id}`, stage: 4, ...more });
  const ledger = async (file, ...inputs) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    await initLedger(join(root, file));
    for (const each of inputs) await recordEntry(join(root, file), each);
  };
  const tools = { root, put, item, ledger };
  await Promise.all([assembled(tools), rigShots(tools), secondWave(tools), firstWave(tools)]);
  item('shots/yak/item.json', 'yak', 'subject', {
    status: 'queued',
    stage: -1,
    cover: 'shots/yak/doodle.svg',
  });
  put(
    'shots/yak/doodle.svg',
    Buffer.from(
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9"><circle cx="8" cy="4" r="3"/></svg>',
    ),
  );
  item('data/lots/guide.json', 'guide', 'doc', { blurb: 'How the lots are made.' });
  put('shots/segmentation/notes.json', {});
  put('shots/index.html', Buffer.from('<script>alert(1)</script>'));
  return root;
}

/** Its ledger's references start from the lot, and the first is stale. */
async function assembled({ put, item, ledger }) {
  const { old, new: current, source } = await movies();
  const lot = 'shots/owl';
  item(`${lot}/item.json`, 'owl', 'subject', {
    category: 'owl',
    tests: `${lot}/tests.json`,
    cover: `${lot}/integrated/poster.png`,
  });
  put(`${lot}/integrated/poster.png`, await still(0));
  put(`${lot}/design.json`, DOODLE);
  put(`${lot}/source.json`, {
    source: {
      clip_id: 'owl-clip',
      source_title: 'Night birds',
      start_seconds: 1.5,
      end_seconds: 2,
      rights_statement: 'public_domain',
    },
  });
  put(`${lot}/tests.json`, [
    { id: 'M2', value: 16, unit: 'percentile', ok: false },
    { id: 'M3', value: { mean: 0.61234, min: 0.5 }, unit: 'IoU', ok: false },
    { id: 'M1', value: 'not run', unit: '', ok: null },
  ]);
  put(`${lot}/tests-extra.json`, [{ id: 'M2', value: 41, unit: 'percentile', ok: true }]);
  for (const [folder, movie] of [
    ['integrated', current],
    ['integrated/revisions/v1', old],
  ]) {
    put(`${lot}/${folder}/cartoon.mp4`, readFileSync(movie));
    put(`${lot}/${folder}/source-excerpt.mp4`, readFileSync(source));
    put(`${lot}/${folder}/shot.json`, { frame_count: 12, frames: [], keys: [0, 6, 11] });
  }
  put(`${lot}/integrated/revisions/v1/review-v1.json`, {
    identity_bar_met: false,
    most_important_gap: 'The beak is too small.',
    must_not_be_lost: 'The round eyes.',
  });
  put(`${lot}/integrated/review-v2.json`, {
    bar_met: false,
    most_important_gap: 'Nobody has watched it move.',
    smallest_repair: 'Play it.',
  });
  const entry = (revision, parent, review, shot, gap) =>
    input(revision, {
      parent,
      observation_refs: ['design.json'],
      before_refs: ['design.json'],
      evidence_refs: [review],
      after_refs: [shot],
      critic: { verdict: 'bar_not_met', gap },
    });
  await ledger(
    `${lot}/ledger.jsonl`,
    entry(
      'owl-v1',
      null,
      'integrated/review-v1.json',
      'integrated/revisions/v1/shot.json',
      'The beak is too small.',
    ),
    entry(
      'owl-v2',
      'owl-v1',
      'integrated/review-v2.json',
      'integrated/shot.json',
      'Nobody has watched it move.',
    ),
  );
}

/** Vector shots: one with its footage in files, one with it inside the JSON. */
async function rigShots({ root, put, item }) {
  const upright = (x) => [
    [
      [x, 0],
      [x, 90],
    ],
  ];
  const shot = (footage) => ({
    W: 160,
    H: 90,
    fps: 12,
    z_ref: 3,
    planes: [
      { id: 'far', z: 5, label: 'Far trees' },
      { id: 'char', z: 2, label: 'Owl' },
    ],
    objects: [{ plane: 'far', strokes: upright(140) }],
    cast: { frames: upTo(6).map((frame) => upright(20 + 10 * frame)), keys: [0, 5] },
    footage,
  });
  const name = (index) => `f00${index}.jpg`;
  item('shots/owl-gwp/item.json', 'owl-gwp', 'shot');
  put('shots/owl-gwp/shot.json', shot(upTo(6).map((index) => `frames/${name(index)}`)));
  await numberedSequence(join(root, 'shots/owl-gwp/frames'), { frames: 6, name, tag: FOOTAGE_TAG });
  put('shots/owl-gwp/reviews/critic-1.json', {
    identity_verdict: 'bar_met',
    motion_reads: 'broken',
    follows_film: 'partly',
    identity_gap: 'The wings flicker.',
    broken_frames: [4, 16],
  });

  const uris = await Promise.all(
    upTo(6).map(
      async (frame) => `data:image/png;base64,${(await still(frame, FOOTAGE_TAG)).toString('base64')}`,
    ),
  );
  item('shots/owl-lands/item.json', 'owl-lands', 'shot', { category: 'Owl' });
  put('shots/owl-lands/shot.json', shot(uris));
}

/** Still keys with a plan of their times. Its references start from the checkout. */
async function secondWave({ put, item, ledger }) {
  const lot = 'shots/ceiling-fan';
  item(`${lot}/item.json`, 'ceiling-fan', 'subject', { category: 'ceiling fan' });
  put(`${lot}/source.json`, {
    clip_id: 'fan-clip',
    start_seconds: '300.5',
    end_seconds: '304',
    interval_seconds: [1, 1.5],
    rights: { reported: null, status: 'unverified' },
  });
  put(`${lot}/keyplan.json`, { keys: [{ time: 1.1 }, { time: 1.25 }] });
  for (const key of [1, 2]) {
    put(`${lot}/keys/key-0${key}.png`, await still(10 + key));
    put(`${lot}/keys/revisions/v1/key-0${key}.png`, await still(key));
  }
  put(`${lot}/reviews/blind-v1.json`, {
    bar: 'met',
    biggest_gap: null,
    must_not_be_lost: ['The hub.', 'The base.'],
  });
  const review = [`${lot}/reviews/blind-v1.json`];
  await ledger(
    `${lot}/ledger.jsonl`,
    input('fan-v1', {
      claims: ['drawing'],
      observation_refs: review,
      before_refs: review,
      evidence_refs: review,
      after_refs: [`${lot}/keys/revisions/v1/`],
      critic: { gap: 'null' },
    }),
  );
}

/** A batch, and a subject whose pictures, reviews and decisions are all in it. */
async function firstWave({ put, item, ledger }) {
  const subject = `${BATCH}/subjects/hare`;
  item(`${BATCH}/item.json`, 'first-wave', 'batch');
  item('shots/hare/item.json', 'hare', 'subject', { category: 'hare' });
  put(`${subject}/source.json`, {
    key_times: [10, 10.25, 10.5, 10.75],
    source: { clip_id: 'hare-clip', start_seconds: '62.1', end_seconds: '80' },
  });
  put(`${subject}/design.json`, DOODLE);
  put(`${subject}/source-excerpt.mp4`, readFileSync((await movies()).source));
  put(`${BATCH}/data/curation.json`, { items: [{ category: 'hare', interval: [10, 11] }] });
  const quarters = await Promise.all(
    upTo(4).map(async (key) => ({ input: await still(key), left: (key % 2) * 160, top: (key >> 1) * 90 })),
  );
  const sheet = sharp({ create: { width: 320, height: 180, channels: 3, background: 'white' } });
  put(`${subject}/revisions/keys-v1.png`, await sheet.composite(quarters).png().toBuffer());
  for (const key of upTo(4)) put(`${subject}/art-key-${key}.png`, await still(20 + key));
  put(`${BATCH}/reviews/hare-v1.json`, {
    verdict: 'bar_met',
    consequential_gap: null,
    protected_strengths: ['The ears.'],
    timed_key_evidence: [{ time_seconds: 10.5, evidence: 'It leaps.' }],
  });
  const review = ['reviews/hare-v1.json'];
  await ledger(
    `${BATCH}/data/repair-ledger.jsonl`,
    input('hare-v1', {
      claims: ['drawing'],
      observation_refs: review,
      before_refs: review,
      evidence_refs: review,
      after_refs: ['subjects/hare/revisions/keys-v1.png'],
    }),
  );
}
