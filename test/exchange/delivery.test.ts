import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { deliverFilm } from '../../src/main/exchange/index.ts';
import { conformFilm, readCut } from '../../src/main/film/index.ts';
import { addTake, createLot, decideTake } from '../../src/main/lots/index.ts';
import { addNote } from '../../src/main/notes/index.ts';
import { sweatbox } from '../support/cli.ts';
import { ffmpeg, numberedMovie, numberedSequence, readNumber } from '../support/numbered.ts';
import { hasPythonLibrary, inPython } from '../support/python.ts';
import { scratch } from '../support/scratch.ts';
import { otioClip, otioGap, otioTrack, writeTimeline } from '../support/timelines.ts';

const SIZE = { width: 160, height: 90 };
const film = join(scratch(), 'My film');
const out = join(scratch(), 'moved');
let approved;
let delivery;

async function framesOf(movie) {
  const pixels = await ffmpeg([
    '-i',
    movie,
    '-fps_mode',
    'passthrough',
    '-f',
    'rawvideo',
    '-pix_fmt',
    'rgba',
    '-',
  ]);
  const bytes = SIZE.width * SIZE.height * 4;
  return Array.from({ length: pixels.length / bytes }, (_, frame) => ({
    ...SIZE,
    data: pixels.subarray(frame * bytes, (frame + 1) * bytes),
  }));
}

const isBlack = (data) => data.every((value, index) => index % 4 === 3 || value < 20);
const rowsOf = (name) => parse(readFileSync(join(out, name)), { bom: true, columns: true });

beforeAll(async () => {
  const movie = (name, options) => numberedMovie(join(scratch(), name), { ...SIZE, ...options });
  const lot = async (name, options = {}) => (await createLot(join(film, name), options)).lot;
  const [first, second, third] = [await lot('sh 1'), await lot('sh2'), await lot('sh3')];
  approved = await movie('first try.mp4', { frames: 8, tag: 1 });
  await addTake(first, { name: 'v1', media: approved });
  await addTake(first, { name: 'v2', media: await movie('b.mp4', { frames: 8, tag: 2 }) });
  await decideTake(first, { take: 'v1', decision: 'approved', by: 'lead', remark: '=good' });
  await addNote(first, { take: 'v1', frames: { first: 4, last: 5 }, text: 'The foot slides', by: 'lead' });
  const drawings = await numberedSequence(scratch(), { frames: 3, tag: 3, width: 320, height: 180 });
  await addTake(second, { name: 'rough', media: drawings, fps: '12/1' });
  await addTake(third, { name: 'sh3_short', media: await movie('c.mp4', { frames: 2, tag: 2 }) });
  await lot('sh4', { source: await movie('phone.mp4', { frames: 6, tag: 1 }) });
  await lot('sh10');
  const clips = [otioClip('sh 1', 2, 4), otioGap(1), otioClip('sh2', 0, 6), otioClip('sh3', 0, 4)];
  const track = otioTrack([...clips, otioClip('sh4', 1, 2), otioClip('sh10', 0, 2)]);
  await conformFilm(film, writeTimeline(join(scratch(), 'edit.otio'), track), {});
  const written = join(scratch(), 'delivery');
  delivery = JSON.parse((await sweatbox(['film', 'deliver', film, '-o', written, '--json'])).stdout);
  renameSync(written, out);
});

test('the movie has every frame of the cut, through trims, rates, sizes, holds and stand-ins', async () => {
  const frames = await framesOf(join(out, 'cut.mp4'));
  const read = frames.slice(0, -2).map((frame) => (isBlack(frame.data) ? 'black' : readNumber(frame).number));
  expect(read).toEqual([2, 3, 4, 5, 'black', 0, 0, 1, 1, 2, 2, 0, 1, 1, 1, 1, 2]);
  expect(readNumber(frames[0]).tag).toBe(1);
  const slate = frames.at(-1).data;
  expect([isBlack(slate), isBlack(slate.subarray(0, slate.length / 4))]).toEqual([false, true]);
});

test('takes go in their own bytes, and shots that are not approved are listed as such', () => {
  expect(readdirSync(join(out, 'shots/sh3'))).toContain('sh3_short.mp4');
  expect(readFileSync(join(out, 'shots/sh_1/sh_1_v1.mp4'))).toEqual(readFileSync(approved));
  expect(readdirSync(join(out, 'shots/sh2/sh2_rough'))).toHaveLength(3);
  expect(delivery.not_approved).toEqual(['sh2', 'sh3', 'sh4', 'sh10']);
  expect(
    rowsOf('shots.csv').map(({ shot, shows, state, open_notes }) => [shot, shows, state, open_notes]),
  ).toEqual([
    ['sh 1', 'take', 'Approved by lead', '1'],
    ['sh2', 'take', 'Work in progress', '0'],
    ['sh3', 'take', 'Work in progress', '0'],
    ['sh4', 'footage', 'No take yet', '0'],
    ['sh10', 'slate', 'No take yet', '0'],
  ]);
  expect(rowsOf('shots.csv')[0].remark).toBe("'=good");
  expect(rowsOf('notes.csv').map((row) => Object.values(row))).toEqual([
    expect.arrayContaining(['The foot slides']),
  ]);
  if (process.platform === 'linux') execFileSync('sha256sum', ['-c', 'checksums.sha256'], { cwd: out });
});

test.skipIf(!hasPythonLibrary('opentimelineio'))(
  'OpenTimelineIO reads the timeline, and finds its media after a move',
  () => {
    const { frames, clips, markers } = inPython(
      `import opentimelineio as otio
timeline = otio.adapters.read_from_file(given)
track = timeline.video_tracks()[0]
def about(clip):
    media = clip.media_reference
    if media.is_missing_reference: return [clip.name, None, True]
    url = media.target_url if hasattr(media, "target_url") else media.target_url_for_image_number(2)
    return [clip.name, url, media.available_range.end_time_exclusive() >= clip.source_range.end_time_exclusive()]
result = {
    "frames": timeline.duration().value_rescaled_to(24),
    "clips": [about(clip) for clip in track.find_clips()],
    "markers": [[m.name, clip.transformed_time(m.marked_range.start_time, track).value] for clip in track.find_clips() for m in clip.markers],
}`,
      join(out, 'cut.otio'),
    );
    expect(frames).toBe(19);
    expect(markers).toEqual([['lead: The foot slides', 2]]);
    expect(
      clips.map(([name, url, isLongEnough]) => [name, url && existsSync(join(out, url)), isLongEnough]),
    ).toEqual([
      ['sh 1: v1', true, true],
      ['sh2: rough (work in progress)', true, true],
      ['sh3: sh3_short (work in progress)', true, true],
      ['sh4: footage', true, true],
      ['sh10', null, true],
    ]);
  },
);

test('its timeline imports again as the same cut', async () => {
  const shape = async () =>
    (await readCut(film)).shots.map(({ name, start, frames, trim }) => [
      name,
      start,
      frames,
      trim.start / parseInt(trim.fps, 10),
    ]);
  const before = await shape();
  await conformFilm(film, join(out, 'cut.otio'), {});
  expect(await shape()).toEqual(before);
});

test('delivering again replaces a delivery, but never what someone has put or changed there', async () => {
  const again = join(scratch(), 'again');
  await deliverFilm(film, again);
  writeFileSync(join(again, '.DS_Store'), '');
  await deliverFilm(film, again, { burnIn: true });
  const bottom = ({ data }) => data.subarray(-14 * SIZE.width * 4);
  const [one, two] = (await framesOf(join(again, 'cut.mp4'))).slice(-2).map(bottom);
  expect([isBlack(one), one.equals(two)]).toEqual([false, false]);

  writeFileSync(join(again, 'notes.csv'), 'mine');
  await expect(deliverFilm(film, again)).rejects.toThrow('has changed since it was delivered (notes.csv)');
  expect(readFileSync(join(again, 'notes.csv'), 'utf8')).toBe('mine');
  await expect(deliverFilm(film, film)).rejects.toThrow('already holds other files');
  await expect(deliverFilm(film, approved)).rejects.toThrow('is a file');
  await expect(deliverFilm(scratch(), again)).rejects.toThrow('nothing to deliver');
});

test('a cancelled delivery leaves nothing', async () => {
  const [parent, stop] = [scratch(), new AbortController()];
  const report = ({ label, done }) => label === 'Copying the takes' && done === 3 && stop.abort();
  await expect(deliverFilm(film, join(parent, 'out'), {}, { signal: stop.signal, report })).rejects.toThrow(
    'abort',
  );
  expect(readdirSync(parent)).toEqual([]);
});
