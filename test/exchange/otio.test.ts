import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { exportTimeline } from '../../src/main/exchange/index.ts';
import { recordEntry } from '../../src/main/ledger/record.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { input } from '../ledger/fixtures.ts';
import { answer, seatOf, smallLot } from '../support/lots.ts';
import { ffmpeg, numberedMovie, numberedSequence, readNumber, upTo } from '../support/numbered.ts';
import { hasPythonLibrary, inPython } from '../support/python.ts';
import { testShot } from '../support/scenery.ts';
import { scratch } from '../support/scratch.ts';

const SIZE = { width: 64, height: 36 };

const folder = join(scratch(), '100% #1 動画');
let walk;
let run;
let whileOpen;

async function timelineOf(from, choice = {}) {
  const exported = await exportTimeline(from, choice, join(scratch(), 'takes.otio'));
  const timeline = JSON.parse(readFileSync(exported.path, 'utf8'));
  return { ...exported, timeline, items: timeline.tracks.children[0].children };
}

/** The number on each frame, found as a player would find it: from the clip's range and its reference alone. */
async function played({ source_range, media_references: { DEFAULT_MEDIA: media } }) {
  const skipped = source_range.start_time.value - media.available_range.start_time.value;
  const input = media.target_url
    ? ['-i', fileURLToPath(media.target_url)]
    : [
        ...['-start_number', String(media.start_frame), '-i'],
        `${fileURLToPath(media.target_url_base + media.name_prefix).replaceAll('%', '%%')}%0${media.frame_zero_padding}d${media.name_suffix}`,
      ];
  const pixels = await ffmpeg([
    ...input,
    '-fps_mode',
    'passthrough',
    '-f',
    'rawvideo',
    '-pix_fmt',
    'rgba',
    '-',
  ]);
  const frameAt = (frame) => pixels.subarray((skipped + frame) * SIZE.width * SIZE.height * 4);
  return upTo(source_range.duration.value).map(
    (frame) => readNumber({ ...SIZE, data: frameAt(frame) })?.number,
  );
}

beforeAll(async () => {
  const fps = '24000/1001';
  const movie = await numberedMovie(join(scratch(), 'a.mp4'), { frames: 4, fps, ...SIZE });
  const frames = await numberedSequence(scratch(), {
    frames: 4,
    name: (index) => `w.0${101 + index}.png`,
    ...SIZE,
  });
  ({ lot: walk } = await createLot(join(folder, 'walk'), { source: movie }));
  ({ lot: run } = await createLot(join(folder, 'run'), {}));
  await addTake(walk, { name: 'old', media: movie });
  await addTake(walk, { name: 'new', media: frames, fps, parent: 'old', keys: [2] });
  await addTake(walk, { name: 'slower', media: movie, timing: [0, 0, 0, 2, 3, 3] });
  await addTake(run, { name: 'v1', media: frames, fps: '12/1' });

  const round = await openRound(walk, { after: 'new' });
  const [side, other] = (await seatOf(walk, round)).sealed.after_side === 'A' ? 'AB' : 'BA';
  const line = {
    colour: 'red',
    points: [
      [0.1, 0.1],
      [0.5, 0.5],
    ],
  };
  const marks = [
    { action: 'tap', picture: side, frame: 2, at: [0.25, 0.5], note: 'The foot\nslides \ud83d' },
    { action: 'sketch', picture: side, frame: 1, last_frame: 3, sketch: [line] },
    { action: 'tap', picture: other, frame: 3, at: [0.5, 0.5], note: 'On the old take' },
  ];
  await answer(walk, round, 0, { marks });
  whileOpen = await timelineOf(walk.path, { takes: ['new'] });
  await closeRound(walk, round.round);
});

test('a folder gives the take in the cut of every lot, and names work in progress as such', async () => {
  const { items, left_out, warnings } = await timelineOf(folder);
  expect(items.map(({ name }) => name)).toEqual(['run: v1 (work in progress)', 'walk: new']);
  expect(items[1].metadata.sweatbox).toMatchObject({ fps: '24000/1001', keys: [2], selected: true });
  expect(items[1].source_range.duration).toMatchObject({ rate: 24000 / 1001, value: 4 });
  expect([left_out, warnings]).toEqual([[], [expect.stringContaining('12 and 23.976 fps')]]);
  expect((await timelineOf(run.path)).clips).toMatchObject([{ take: 'v1', selected: false }]);
});

test('an unknown take and a wrong extension are refused', async () => {
  await expect(timelineOf(folder, { takes: ['new', 'v9'] })).rejects.toThrow('no take named "v9"');
  await expect(exportTimeline(folder, {}, join(walk.path, 'item.json'))).rejects.toThrow(
    'End that with .otio',
  );
});

test('pins are markers on their frames once the round has ended, and follow to the next take', async () => {
  const { items } = await timelineOf(walk.path, { takes: ['old', 'new'] });
  const spans = ({ markers }) =>
    markers.map(({ marked_range: { start_time, duration }, comment }) => [
      start_time.value,
      duration.value,
      comment,
    ]);
  expect(items.map(spans)).toEqual([
    [[3, 1, 'On the old take']],
    [
      [102, 3, ''],
      [103, 1, 'The foot\nslides \ufffd'],
      [104, 1, 'On the old take'],
    ],
  ]);
  expect(items[1].source_range.start_time.value).toBe(101);
  expect(items[1].markers[1].name).toBe('Critic 1: The foot slides \ufffd');
  expect(whileOpen.items[0].markers).toEqual([]);
});

test('each reference plays its take, from the lot where it can and from a movie where it cannot', async () => {
  const gappy = await numberedSequence(scratch(), {
    frames: 3,
    name: (index) => `${[1, 2, 5][index]}.png`,
    ...SIZE,
  });
  await addTake(walk, { name: 'gappy', media: gappy });
  const { items, clips } = await timelineOf(walk.path, { takes: ['old', 'new', 'slower', 'gappy'] });
  expect(clips.map(({ rendered }) => rendered)).toEqual([false, false, true, true]);
  expect(await Promise.all(items.map(played))).toEqual([
    upTo(4),
    upTo(4),
    [0, 0, 0, 2, 3, 3],
    [0, 1, 1, 1, 2],
  ]);
});

test('transparent frames and vector shots are rendered @long', async () => {
  const { lot } = await createLot(join(scratch(), 'lines'), {});
  await addTake(lot, {
    name: 'clear',
    media: await numberedSequence(scratch(), { frames: 3, transparent: true, ...SIZE }),
  });
  const shot = join(scratch(), 'shot.json');
  writeFileSync(shot, JSON.stringify(testShot()));
  const { take } = await addTake(lot, { name: 'vector', media: shot });
  const { items, clips } = await timelineOf(lot.path, { takes: ['clear', 'vector'] });
  expect(clips.map(({ rendered }) => rendered)).toEqual([true, true]);
  expect(await played(items[0])).toEqual(upTo(3));
  const movie = await openClip(fileURLToPath(items[1].media_references.DEFAULT_MEDIA.target_url));
  expect(movie).toMatchObject({ frames: take.media.frames, fps: take.media.fps, width: take.media.width });
});

test.skipIf(!hasPythonLibrary('opentimelineio'))('OpenTimelineIO itself reads it', async () => {
  const { path } = await timelineOf(walk.path, { takes: ['old', 'new'] });
  const script = `import opentimelineio as otio
timeline = otio.core.deserialize_json_from_file(given)
track = timeline.tracks[0]
frames = [round(clip.transformed_time(marker.marked_range.start_time, track).value) for clip in track for marker in clip.markers]
result = [round(timeline.duration().value), frames, track[1].media_reference.target_url_for_image_number(3)[-10:]]`;
  expect(inPython(script, path)).toEqual([8, [3, 5, 6, 7], 'w.0104.png']);
});

test.each([
  ['its name', 'old', 'elsewhere.mp4'],
  ['a file that it cites', 'first pass', 'takes/old/media/old.mp4'],
])('an accepted entry that was recorded by hand selects its take by %s', async (_, revision, ref) => {
  const lot = await smallLot();
  const { decision } = await recordEntry(
    join(lot.path, 'ledger.jsonl'),
    input(revision, { after_refs: [ref] }),
  );
  expect(decision.status).toBe('accepted');
  const { clips, warnings } = await timelineOf(join(lot.path, '..'));
  expect([clips, warnings]).toMatchObject([[{ take: 'old', selected: true }], []]);
});

test('a take that critics are judging blind does not stand in as the newest', async () => {
  const lot = await smallLot();
  await openRound(lot, { after: 'new' });
  await expect(timelineOf(lot.path)).rejects.toThrow('while critics are judging it blind');
});
