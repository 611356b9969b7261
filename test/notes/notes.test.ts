import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { fitsFilter, notesOnTake } from '../../src/common/notes.ts';
import { parseFrameRange } from '../../src/common/numbers.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { summarise } from '../../src/main/catalog/summary.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { nameUser } from '../../src/main/lots/settings.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { addNote, answerNotes, readNotes } from '../../src/main/notes/notes.ts';
import { notesCsv, saveCsv } from '../../src/main/report/csv/save.ts';
import { saveReport } from '../../src/main/report/save.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { answer, smallLot, viewOf } from '../support/lots.ts';
import { numberedSequence } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

let original;
let lot;

async function copyOf({ path }) {
  const copy = join(scratch(), 'walk');
  cpSync(path, copy, { recursive: true });
  return openLot(copy);
}

beforeAll(async () => {
  original = await smallLot({ source: false });
});
beforeEach(async () => {
  vi.stubEnv('SWEATBOX_HOME', scratch());
  lot = await copyOf(original);
  return () => vi.unstubAllEnvs();
});

const at = (first, last = first) => ({ first, last });
const add = (text, more = {}) => addNote(lot, { take: 'old', frames: at(3), text, by: 'lead', ...more });
const textsOn = async (take) => notesOnTake(await readNotes(lot), take).map(({ text }) => text);

test('an open note follows to later takes until it is closed, and comes back when it is reopened', async () => {
  const { id } = await add('The knee pops');
  await add('Too fast', { take: 'new', frames: at(1, 5) });
  expect(await textsOn('old')).toEqual(['The knee pops']);
  expect(notesOnTake(await readNotes(lot), 'new')).toMatchObject([
    { text: 'Too fast', span: at(1, 5), is_carried: false },
    { text: 'The knee pops', span: at(3), is_carried: true },
  ]);

  const [done] = await answerNotes(
    lot,
    { notes: [id.slice(0, 8)], state: 'done', text: 'Eased' },
    'animator',
  );
  expect(done).toMatchObject({
    state: 'done',
    replies: [{ author: 'animator', text: 'Eased', take: 'new' }],
  });
  expect([await textsOn('old'), await textsOn('new')]).toEqual([['The knee pops'], ['Too fast']]);
  await answerNotes(lot, { notes: [id], state: 'open' }, 'lead');
  expect(await textsOn('new')).toHaveLength(2);
});

test('a note keeps its frame number where a later export has other handles', async () => {
  const media = (first, frames) =>
    numberedSequence(scratch(), { frames, name: (index) => `${first + index}.png` });
  await addTake(lot, { name: 'a', media: await media(1001, 8) });
  await addTake(lot, { name: 'b', media: await media(1004, 3) });
  await addTake(lot, { name: 'c', media: await media(1, 8) });
  await add('Hold', { take: 'a', frames: at(1005, 1008) });
  const spanOn = async (take) => notesOnTake(await readNotes(lot), take)[0].span;
  expect([await spanOn('a'), await spanOn('b'), await spanOn('c')]).toEqual([at(4, 7), at(1, 2), at(4, 7)]);
});

test('a note that follows always lies within the take that it has come to', async () => {
  const stored = fc.record({
    kind: fc.constantFrom('movie', 'sequence'),
    frames: fc.integer({ min: 1, max: 30 }),
    first_number: fc.nat(40),
  });
  const property = fc.property(stored, stored, fc.nat(), fc.nat(), (from, to, a, b) => {
    const [frame, last_frame] = [a % from.frames, b % from.frames].sort((x, y) => x - y);
    const takes = [from, to].map((each, index) => ({ name: `v${index}`, stored: each }));
    const [{ span }] = notesOnTake(
      { takes, notes: [{ take: 'v0', state: 'open', frame, last_frame }] },
      'v1',
    );
    return span.first >= 0 && span.first <= span.last && span.last < to.frames;
  });
  await fc.assert(property);
});

test('doing the same again, or several at once, adds nothing twice', async () => {
  const [{ id }] = await Promise.all([add('Once'), add('Once')]);
  const close = () => answerNotes(lot, { notes: [id, id], state: 'wont_fix', text: 'No time' }, 'lead');
  await Promise.all([close(), close()]);
  await answerNotes(lot, { notes: [id], state: 'wont_fix' }, 'animator');
  expect(await add('Once')).toMatchObject({ state: 'wont_fix', replies: [{}] });
  expect((await readNotes(lot)).notes).toHaveLength(1);
});

test('replies keep their order though a clock is behind, and those of two copies merge', async () => {
  const { id } = await add('The hand');
  await answerNotes(lot, { notes: [id], state: 'done' }, 'animator');
  const copy = await copyOf(lot);
  await answerNotes(copy, { notes: [id], text: 'Which hand?' }, 'assistant');
  vi.setSystemTime(Date.now() - 3_600_000);
  await answerNotes(lot, { notes: [id], state: 'open' }, 'lead');
  vi.useRealTimers();
  cpSync(join(copy.path, 'notes'), join(lot.path, 'notes'), { recursive: true });
  const [{ state, replies }] = (await readNotes(lot)).notes;
  expect([state, replies.map(({ author }) => author)]).toEqual(['open', ['animator', 'lead', 'assistant']]);
});

test('what is written before a name is given is unsigned, and only this studio’s is signed afterwards', async () => {
  await add('From elsewhere', { by: undefined });
  vi.stubEnv('SWEATBOX_HOME', scratch());
  const { id, author } = await add('Mine', { by: undefined });
  await answerNotes(lot, { notes: [id], text: 'And this' });
  expect(author).toBe('');
  await nameUser(' lead ');
  expect((await readNotes(lot)).notes).toMatchObject([
    { text: 'From elsewhere', author: '' },
    { text: 'Mine', author: 'lead', replies: [{ author: 'lead' }] },
  ]);
});

test('bad input is refused with its cause, and changes nothing', async () => {
  const { id } = await add('Kept');
  await expect(add('Late', { frames: at(5, 12) })).rejects.toThrow('no frame 12. Its frames are 0 to 11');
  await expect(add(' \n')).rejects.toThrow('blank');
  await expect(add('x'.repeat(4001))).rejects.toThrow('holds 4000');
  await expect(add('Who', { by: ' ' })).rejects.toThrow('name is blank');
  await expect(add('Where', { take: 'v9' })).rejects.toThrow('no take named "v9"');
  await expect(answerNotes(lot, { notes: [id, 'beef0'], state: 'done' })).rejects.toThrow('no note "beef0"');
  await expect(answerNotes(lot, { notes: [id], text: ' ' })).rejects.toThrow('blank');
  expect(readdirSync(join(lot.path, 'notes'))).toEqual([`${id}.json`]);
  for (const typed of ['3-9', ' 3 – 9', '3..9', '3 to 9']) expect(parseFrameRange(typed)).toEqual(at(3, 9));
  for (const typed of ['9-3', '3,9', '-3', '1.5', ''])
    expect(() => parseFrameRange(typed)).toThrow('not a frame');
});

test('a damaged note is named, and hides no other', async () => {
  const [bad] = [await add('Lost'), await add('Kept')];
  writeFileSync(join(lot.path, `notes/${bad.id}.json`), '{"format_v');
  expect(await readNotes(lot)).toMatchObject({
    notes: [{ text: 'Kept' }],
    problems: [expect.stringContaining(bad.id)],
  });
});

describe("critics' words", () => {
  test('join the list once their round has ended, and closing them leaves the verdict as it was sent', async () => {
    await add('Said by the lead', { take: 'new' });
    const round = await openRound(lot, { after: 'new', critics: 2 });
    const marks = [{ action: 'tap', picture: 'A', frame: 2, at: [0.5, 0.5], note: 'This foot' }];
    const { bytes } = await answer(lot, round, 0, { gap: 'It floats', repair: 'Plant it', marks });
    await answer(lot, round, 1, { gap: 'it  floats', repair: 'Plant it' });
    expect(await textsOn('new')).toEqual(['Said by the lead']);
    const sheet = join(scratch(), 'notes.csv');
    expect(await saveCsv([lot], sheet, { table: 'notes' })).toMatchObject({ notes: 0 });

    await closeRound(lot, round.round);
    const theirs = (await readNotes(lot)).notes.filter((note) => fitsFilter(note, { from: 'critics' }));
    expect(theirs).toMatchObject([
      { kind: 'gap', text: 'It floats', repair: 'Plant it', author: 'Critic 1, Critic 2', frame: null },
      { kind: 'mark', text: 'This foot', frame: 2 },
    ]);
    expect(theirs.map((note) => fitsFilter(note, { by: 'critic 2', words: 'PLANT floats' }))).toEqual([
      true,
      false,
    ]);
    const onCard = async () => (await summarise(lot, await viewOf(lot))).gap;
    expect(await onCard()).toContain('It floats');
    await answerNotes(lot, { notes: theirs.map(({ id }) => id), state: 'done' }, 'animator');
    expect(await onCard()).toBe(null);
    expect((await readNotes(lot)).notes.map(({ state }) => state)).toEqual(['open', 'done', 'done']);
    expect(readFileSync(join(lot.path, `reviews/${round.round}-s1-v1.json`))).toEqual(Buffer.from(bytes));
    expect((await checkLot(lot)).problems).toEqual([]);
  });
});

test('the spreadsheet and the report give frames, states and replies, and keep text as text', async () => {
  const { id } = await add('=SUM(1) <b>x</b>', { frames: at(3, 7) });
  await answerNotes(lot, { notes: [id], state: 'done', text: 'Fixed' }, 'animator');
  await add('Still to do', { frames: undefined });
  const [, open, done] = (await notesCsv([lot])).split('\r\n');
  expect(open).toMatch(/^walk,old,,,open,lead,Still to do,/);
  expect(done).toContain(
    "old,3,7,done,lead,'=SUM(1) <b>x</b>,,animator marked it done in new: Fixed,animator,new,",
  );

  const path = join(scratch(), 'report.html');
  await saveReport([lot], path, {});
  const page = readFileSync(path, 'utf8');
  expect(page).toMatch(/Done<\/span>.*Frames 3–7.*&lt;b&gt;x/);
  expect(page).toContain('animator marked it done in new: Fixed');
  expect(page).toMatch(/Still open from earlier takes.*Still to do/);
});

test('a script adds, lists and closes notes across a folder', async () => {
  const film = join(lot.path, '..');
  const added = await sweatbox(['note', 'add', lot.path, 'OLD', '--frame', '2-4', '--text', 'Ease in']);
  expect(added).toMatchObject({ code: 0, stderr: expect.stringContaining('unsigned') });
  const { notes } = await sweatboxJson(['note', 'list', film, '--take', 'new']);
  expect(notes).toMatchObject([{ lot: 'walk', take: 'old', frame: 2, last_frame: 4, is_carried: true }]);
  await sweatboxJson(['note', 'done', lot.path, added.stdout.slice(0, 8), '--by', 'animator']);
  expect((await sweatbox(['note', 'list', film])).stdout).toContain('No open note');
  expect((await sweatbox(['note', 'list', film, '--state', 'closed'])).stdout).toContain(
    'Done  Frames 2–4 of old',
  );
});
