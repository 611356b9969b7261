// One small class, from hand-in to feedback. Each test goes on from the last.
import { appendFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { describeAbsences } from '../../src/common/review/screening.ts';
import { lotOfRoundIn } from '../../src/main/catalog/find-lots.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { takeNames } from '../../src/main/lots/takes/takes.ts';
import { importVerdicts } from '../../src/main/packets/import.ts';
import { writeSeatPacket } from '../../src/main/packets/seat-packet.ts';
import { readSeal } from '../../src/main/rounds/private.ts';
import { allRoundStatuses } from '../../src/main/rounds/status.ts';
import { cancelScreening, closeScreening } from '../../src/main/screening/end.ts';
import { writeFeedback } from '../../src/main/screening/feedback/write.ts';
import { readHandIn } from '../../src/main/screening/hand-in/read.ts';
import { linksToOpenSeats, writePackets } from '../../src/main/screening/hand-out.ts';
import { importShots, screenLots } from '../../src/main/screening/import.ts';
import { openScreening } from '../../src/main/screening/open.ts';
import { addressOf, readScreening } from '../../src/main/screening/record.ts';
import { inviteAudience } from '../../src/main/screening/seating.ts';
import { listScreenings, viewScreening } from '../../src/main/screening/view.ts';
import { inviteAllByLink, inviteByLink, revokeIn } from '../../src/main/seats/invitations.ts';
import { briefFor, openSeat } from '../../src/main/seats/seats.ts';
import { handInOf } from '../support/hand-in.ts';
import { answer, letViewingPass } from '../support/lots.ts';
import { contentsOf, replyOf, verdictsFor } from '../support/packets.ts';
import { scratch } from '../support/scratch.ts';

const PEOPLE = ['Inker', 'Painter', 'Tweener', 'Visitor'];
const TERMS = {
  roster: { text: PEOPLE.join('\n') },
  questions: [{ text: 'What about the weight?' }],
  catch_trials: 1,
};
const REMARKS = { Inker: 'Zigzag arcs', Painter: 'B floats, <b>a lot</b>', Tweener: 'Arms lag' };

let week;
let handIn;

const importFrom = async (folder, address = week) =>
  importShots(address, { from: folder, shots: (await readHandIn(folder)).shots });
const view = () => viewScreening(week);
const record = () => readScreening(week);

beforeAll(async () => {
  week = addressOf(join(scratch(), 'week 1'));
  handIn = await handInOf({
    'Inker/walk_v1.mp4': 'old',
    'Inker/walk_v2.mp4': 'new',
    'Painter/hop.mp4': 'third',
    'Painter/sit.mp4': 'third',
  });
});

test('a bad file and a missing author are both named, and nothing is made', async () => {
  const bad = await handInOf({ 'inker_walk.mp4': 'old', 'bounce.mp4': 'new' });
  writeFileSync(join(bad, 'painter_hop.mp4'), 'not a movie');
  await expect(importFrom(bad)).rejects.toThrow(/bounce.mp4 has no author.*painter_hop.mp4/s);
  expect(readdirSync(week.folder)).toEqual([]);
});

test('an opening carries on, opens no round twice, and has seats that work before it has ended', async () => {
  const last = join(week.folder, (await importFrom(handIn)).record.shots[2].lot);
  renameSync(last, `${last} away`);
  await expect(openScreening(week, TERMS)).rejects.toThrow('open the screening again');
  renameSync(`${last} away`, last);
  expect((await view()).state).toBe('opening');

  const controller = new AbortController();
  const report = ({ label }) => label === 'Preparing the pictures' && controller.abort();
  await expect(openScreening(week, {}, { signal: controller.signal, report })).rejects.toThrow('abort');
  const early = await view();
  expect(early.state).toBe('open');
  const seat = await openSeat({ round: early.shots[0].round, seat: 's1' }, await lotOfRoundIn(week.folder));
  expect((await briefFor({ ...seat, isDistant: true })).strip.panels).toHaveLength(2);

  const opened = await openScreening(week, {});
  const { shots } = await view();
  expect(shots.map(({ title, before, seats }) => [title, before, seats])).toEqual([
    ['walk', 'walk_v1', 3],
    ['hop', null, 3],
    ['sit', null, 3],
  ]);
  for (const { lot } of shots)
    expect(await allRoundStatuses(await openLot(join(week.folder, lot)))).toHaveLength(1);
  expect(await openScreening(week, TERMS)).toEqual(opened);
  expect(await importFrom(handIn)).toEqual(opened);
  await expect(openScreening(week, { roster: { text: 'Inker, Painter' } })).rejects.toThrow('Cancel it');
});

test("a roster's seats are not free on their lot, and go to nobody else", async () => {
  const [{ lot: folder, round }] = (await view()).shots;
  const lot = await openLot(join(week.folder, folder));
  const [{ seats }] = await allRoundStatuses(lot);
  expect(seats.map(({ reserved_for }) => reserved_for)).toEqual(['Painter', 'Tweener', 'Visitor']);
  await expect(inviteByLink(lot, round, { name: 'Guest' })).rejects.toThrow('roster');
  await expect(inviteByLink(lot, round, { name: 'Guest', seat: '1' })).rejects.toThrow('belongs to Painter');
  await expect(writeSeatPacket(lot, { round, seat: '1', output: join(scratch(), 'model') })).rejects.toThrow(
    'belongs to Painter',
  );
  await expect(answer(lot, { seats }, 0, { name: 'Guest' })).rejects.toMatchObject({ fault: 'name_taken' });
  expect(await inviteAllByLink(lot, round)).toEqual([]);
  expect((await inviteByLink(lot, round, { seat: '1' })).name).toBe('Painter');
  await revokeIn(lot, round, '1');
});

test('each person holds every shot but their own, once, and the record holds no secret', async () => {
  const { files } = await writePackets(await record(), {
    folder: scratch(),
    names: ['inker', 'Painter', 'Tweener'],
  });
  // The second of the Painter's is the catch trial.
  expect(files.map(({ name, path }) => [name, contentsOf(path).trials.length])).toEqual([
    ['Inker', 2],
    ['Painter', 2],
    ['Tweener', 4],
  ]);
  const { links } = await linksToOpenSeats(week.folder);
  expect(links.map(({ invitation }) => [invitation.name, invitation.places.length])).toEqual([
    ['Visitor', 3],
  ]);
  const again = await inviteAudience(await record(), 'link', {});
  expect([again.invitations.map(({ id }) => id), again.warnings.length]).toEqual([
    [links[0].invitation.id],
    3,
  ]);

  await expect(closeScreening(week)).rejects.toThrow('no verdict yet');

  const { shots, path } = await view();
  const secrets = [again.invitations[0], ...(await readSeal(shots[0].round)).seats].map(
    ({ secret }) => secret,
  );
  expect(secrets.filter((secret) => readFileSync(path, 'utf8').includes(secret))).toEqual([]);

  for (const { name, path } of files) {
    letViewingPass(contentsOf(path).trials[0].brief);
    const marks = [{ action: 'tap', picture: 'A', frame: 2, at: [0.5, 0.5], note: 'Just here' }];
    const all = verdictsFor(path, {
      gap: REMARKS[name],
      answers: { q1: `Heavy, ${name === 'Tweener' ? 'says Tweener' : 'I think'}` },
      marks,
    });
    const sent = all.filter((text) => !text.includes(shots[2].round));
    expect((await importVerdicts([await replyOf(sent)], await lotOfRoundIn(week.folder))).refused).toEqual(
      [],
    );
  }
});

test('progress shows who has answered and no vote, and says what absentees do', async () => {
  const progress = await view();
  expect(progress.people.map(({ shots }) => shots.join())).toEqual([
    'own,answered,waiting',
    'answered,own,own',
    'answered,answered,waiting',
    'waiting,waiting,waiting',
  ]);
  expect(JSON.stringify(progress)).not.toMatch(/prefer|Arms lag|after_side/);
  expect(describeAbsences(progress).join(' ')).toMatch(
    /Inker, Tweener and Visitor have not.*1 shot has no verdict/,
  );
  await expect(writeFeedback(await record(), scratch())).rejects.toThrow('Close the screening first');
});

test('a round that cannot close stops no other, and closing again finishes it', async () => {
  const take = join(week.folder, 'inker_walk/takes/walk_v2');
  renameSync(take, `${take}.away`);
  expect(await closeScreening(week)).toEqual([expect.stringContaining('"walk" by Inker')]);
  expect((await view()).shots.map(({ state }) => state)).toEqual(['open', 'closed', 'cancelled']);
  renameSync(`${take}.away`, take);
  expect(await closeScreening(week)).toEqual([]);
  expect((await view()).state).toBe('closed');
  await expect(cancelScreening(week)).rejects.toThrow('closed rounds');
});

test("saving feedback again leaves a page that the teacher has edited, and saves the others'", async () => {
  const folder = scratch();
  const [edited, other] = (await writeFeedback(await record(), folder)).files;
  appendFileSync(edited.path, 'Well done.');
  const { files, problems } = await writeFeedback(await record(), folder);
  expect([files, problems]).toEqual([[other], [expect.stringContaining('has been edited')]]);
  expect(readFileSync(edited.path, 'utf8')).toMatch(/Well done\.$/);
});

test('feedback holds what was said, and no critic, seat, verdict or order of theirs', async () => {
  const { files, warnings } = await writeFeedback(await record(), scratch());
  const pages = Object.fromEntries(files.map(({ name, path }) => [name, readFileSync(path, 'utf8')]));
  expect(Object.keys(pages)).toEqual(['Inker', 'Painter']);
  for (const [author, page] of Object.entries(pages)) {
    const text = page.replace(/base64,[^"]+/g, '').replace('says Tweener', '');
    expect(PEOPLE.filter((name) => text.toLowerCase().includes(name.toLowerCase()))).toEqual([author]);
    expect(text).not.toMatch(/r\d{8}-|\bs\d\b|[0-9a-f]{16}|\d\dT\d\d:/);
    expect(text.match(/data:image\/png/g)).toHaveLength(2);
    expect(text).toContain('src="data:video/mp4');
  }
  // Seat order would put each pair the other way round.
  expect(pages.Inker).toMatch(
    /Arms lag.*B floats, &lt;b&gt;a lot&lt;\/b&gt; \[[AB] was the new take\].*What about the weight/s,
  );
  expect(pages.Painter).toMatch(/Arms lag.*Zigzag arcs.*Its round was cancelled/s);
  expect(warnings).toContain('Inker: a remark on "walk" may name Tweener.');
});

test("next week's hand-in adds a take to the same lot, against last week's", async () => {
  const next = { ...week, name: 'week 2' };
  const { record } = await importFrom(await handInOf({ 'INKER_Walk_v2.mp4': 'third' }), next);
  expect(record.shots).toMatchObject([{ lot: 'inker_walk', before: 'walk_v2', after: 'INKER_Walk_v2' }]);
  const lot = await openLot(join(week.folder, 'inker_walk'));
  expect(await takeNames(lot)).toHaveLength(3);
  expect((await screenLots({ ...week, name: 'again' }, [lot])).record.shots[0].after).toBe('INKER_Walk_v2');
  await expect(openScreening(next, {})).rejects.toThrow('Nobody on the roster can judge');
});

test('cancelling ends every link, and a round that is open elsewhere is not taken over', async () => {
  const [next, again] = ['week 2', 'again'].map((name) => ({ ...week, name }));
  const terms = { roster: { text: 'Inker, Painter' } };
  await inviteAudience(await openScreening(next, terms), 'link', {});
  letViewingPass({ strip: { fps: '24/1', frames: 12 } });
  await expect(openScreening(again, terms)).rejects.toThrow('Close or cancel that first');
  await cancelScreening(next);
  expect((await linksToOpenSeats(week.folder)).links).toEqual([]);
  await openScreening(again, {});
  expect((await listScreenings(week.folder)).map(({ state }) => state)).toEqual(['open', 'closed', 'draft']);
});

test("another kind's answers reach the author, and a link can give way to a packet", async () => {
  const story = { ...week, name: 'story' };
  await screenLots(story, [await openLot(join(week.folder, 'inker_walk'))]);
  const opened = await openScreening(story, {
    roster: { text: 'Inker, Stranger' },
    kind: 'story',
  });
  await inviteAudience(opened, 'link', {});
  const { files } = await writePackets(opened, { folder: scratch(), replace: true });
  letViewingPass(contentsOf(files[0].path).trials[0].brief);
  const answers = { action: 'It counts', animals: 'None at all' };
  const reply = await replyOf(verdictsFor(files[0].path, { sides: {}, answers }));
  expect((await importVerdicts([reply], await lotOfRoundIn(week.folder))).refused).toEqual([]);
  await closeScreening(story);
  const [{ path }] = (await writeFeedback(opened, scratch())).files;
  expect(readFileSync(path, 'utf8')).toMatch(/What is happening\?.*It counts.*None at all/s);
});
