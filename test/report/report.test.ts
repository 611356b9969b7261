import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { createBag } from '../../src/main/archive/create/create.ts';
import { lotsAt } from '../../src/main/catalog/find-lots.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { saveNote } from '../../src/main/lots/notes/notes.ts';
import { alignLot } from '../../src/main/lots/source/alignment.ts';
import { saveKeys } from '../../src/main/lots/takes/annotations.ts';
import { saveCsv } from '../../src/main/report/csv/save.ts';
import { saveReport } from '../../src/main/report/save.ts';
import { writeReportFile } from '../../src/main/report/write.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { showStrip } from '../../src/main/seats/seats.ts';
import { takeVerdict } from '../../src/main/seats/verdicts.ts';
import { run } from '../support/cli.ts';
import { answer, bytesFor, letViewingPass, seatOf, smallLot } from '../support/lots.ts';
import { TAGS } from '../support/movies.ts';
import { ffmpeg, readNumber } from '../support/numbered.ts';
import { publicCheckout } from '../support/public-lots.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';

const HOSTILE = '=1+1 </pre><script>alert("x")</script> & "media/0123456789abcdef.mp4"\nsecond line';
const SEALED = 'Words that are still sealed';

let lot;
let closed;
let newSide;
let judging;
let open;
let untouched;
let report;
let page;

const stamps = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs]);
const textIn = (folder, name = 'index.html') => readFileSync(join(folder, name), 'utf8');
const urlsOf = (text, tag) =>
  [...text.matchAll(new RegExp(`<${tag} [^>]*?src="([^"]+)"`, 'g'))].map(([, url]) => url);

async function numberIn(image, rect) {
  const { data, info } = await sharp(image).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return readNumber({ ...info, data }, rect);
}

function copyOfLot(folder = scratch(), name = 'walk') {
  cpSync(lot.path, join(folder, name), { recursive: true });
  return { path: join(folder, name) };
}

async function reportOf(...lots) {
  const folder = join(scratch(), 'report');
  return { folder, ...(await saveReport(lots, folder)) };
}

async function tableOf(lots, options) {
  const path = join(scratch(), 'table.csv');
  const outcome = await saveCsv(lots, path, options);
  return { ...outcome, rows: parse(readFileSync(path), { bom: true, columns: true }) };
}

beforeAll(async () => {
  lot = await smallLot();
  await saveKeys(lot, 'old', [0]);
  await saveKeys(lot, 'new', [2, 7]);
  await saveNote(lot, randomUUID(), { take: 'new', frame: 2, text: HOSTILE, author: 'Author A', sketch: [] });
  closed = await openRound(lot, { after: 'new' });
  const marks = [{ action: 'tap', picture: 'source', frame: 3, at: [0.5, 0.5], note: 'Look here' }];
  newSide = (await seatOf(lot, closed)).sealed.after_side;
  marks.push({ action: 'tap', picture: newSide, frame: 3, at: [0.5, 0.5], note: 'A is smoother' });
  await answer(lot, closed, 0, { name: '<b>Critic 1', gap: HOSTILE, repair: '1-2', marks });
  await closeRound(lot, closed.round);
  judging = await openLot(copyOfLot().path);
  open = await openRound(judging, { after: 'new' });
  await answer(judging, open, 0, { name: 'Critic 9', gap: SEALED, prefers: 'before' });
  await alignLot(lot, { slides: [{ take: 'new', frames: 3 }] });
  untouched = stamps(lot.path);
  report = await reportOf(lot);
  page = textIn(report.folder);
});

describe('the page', () => {
  test('has a strip for each take, and a decided one is lined up as it was judged', async () => {
    const movies = urlsOf(page, 'video').map((url) => join(report.folder, url));
    expect(movies).toHaveLength(2);
    const png = await ffmpeg([
      '-i',
      movies[0],
      ...'-vf select=eq(n\\,5) -frames:v 1 -c:v png -f image2pipe -'.split(' '),
    ]);
    for (const [index, tag] of [TAGS.old, TAGS.new, TAGS.source].entries())
      expect(await numberIn(png, { x: index * 640, y: 0, width: 640, height: 360 })).toEqual({
        tag,
        number: 5,
      });
    expect(page).toContain('aria-label="Old: old, New: new, Source"');
  });

  test('shows the marked keys', async () => {
    const keys = urlsOf(/<h4>Keys.*?<h4>/s.exec(page)[0], 'img').map((url) =>
      numberIn(join(report.folder, url)),
    );
    expect(await Promise.all(keys)).toEqual([2, 7].map((number) => ({ number, tag: TAGS.new })));
  });

  test('tells the vote, the decision, the trust, the marks and the tests, with all text escaped', () => {
    for (const words of [
      'New take preferred, 1 to 0',
      'Accepted',
      'signed by a trusted studio',
      'Look here',
      'The ledger verifies',
    ])
      expect(page).toContain(words);
    expect(page).toContain('=1+1 &lt;/pre&gt;&lt;script&gt;alert(&quot;x&quot;)');
    expect(page.match(/<script|<b>/g)).toEqual(['<script']);
  });

  test('says which take each critic saw as A and as B, as does the spreadsheet', async () => {
    const [a, b] = newSide === 'A' ? ['new', 'old'] : ['old', 'new'];
    expect(page).toContain(`A was &quot;${a}&quot; and B was &quot;${b}&quot;`);
    expect((await tableOf([lot], { table: 'verdicts' })).rows).toMatchObject([{ take_a: a, take_b: b }]);
  });

  test("shows no picture or figure of an open round's takes, even from an earlier round", async () => {
    const { folder } = await reportOf(judging);
    const text = textIn(folder);
    expect(text.match(/<video [^>]*aria-label="[^"]*"/g)).toEqual([expect.stringMatching(/"Source"$/)]);
    // The one painting is the pin on the source.
    expect(urlsOf(text, 'img').filter((url) => url.endsWith('.png'))).toHaveLength(1);
    expect(text).not.toContain('class="take"');
    const { rows, warnings } = await tableOf([judging], { table: 'tests' });
    expect([rows, warnings]).toEqual([[], [expect.stringContaining(`Round ${open.round} is open`)]]);
  });

  test('says that a round is open, and nothing of its seats or verdicts', async () => {
    const report = await reportOf(judging);
    const page = textIn(report.folder);
    expect(page).toContain('still open');
    expect(report.warnings).toEqual([expect.stringContaining(`Round ${open.round} is open`)]);
    for (const secret of [SEALED, 'Critic 9', 'Old take preferred', open.seats[0].link.split('/')[2]])
      expect(page).not.toContain(secret);
  });

  test('leaves the lot as it was', () => {
    expect(stamps(lot.path)).toEqual(untouched);
  });

  test('as one file holds the same media, up to a limit', async () => {
    const folder = scratch();
    await expect(writeReportFile([lot], join(folder, 'big.html'), {}, 1000)).rejects.toThrow('as a folder');
    await saveReport([lot], join(folder, 'Walk.HTML'));
    expect(readdirSync(folder)).toEqual(['Walk.HTML']);
    const inside = urlsOf(textIn(folder, 'Walk.HTML'), '(?:video|img)').map(
      (url) => url.split(';base64,')[1],
    );
    const beside = urlsOf(page, '(?:video|img)').map((url) =>
      readFileSync(join(report.folder, url), 'base64'),
    );
    expect(inside.join() === beside.join()).toBe(true);
  });

  test('of a damaged lot says what is wrong, shows the rest, and names no folder', async () => {
    const copy = copyOfLot();
    const verdict = join(copy.path, `reviews/${closed.round}-s1-v1.json`);
    const forged = readFileSync(verdict, 'utf8').replace('"1-2"', '"Forged words"');
    rmSync(verdict);
    writeFileSync(verdict, forged);
    rmSync(join(copy.path, 'takes/new/media'), { recursive: true });
    appendFileSync(join(copy.path, 'ledger.jsonl'), '{"torn');
    const { folder, warnings } = await reportOf(copy);
    const damaged = textIn(folder);
    for (const cause of ['ledger.jsonl, line 2', 'is not what the critic sent', 'takes/new/media']) {
      expect(damaged).toContain(cause);
      expect(warnings.join()).toContain(cause);
    }
    expect(urlsOf(damaged, 'video')).toHaveLength(1);
    expect(damaged).not.toContain('Forged words');
    expect(damaged).not.toContain(copy.path);
  });

  test('of several lots lists them, and replaces only what an earlier report wrote', async () => {
    const broken = scratch();
    writeFileSync(join(broken, 'item.json'), '{');
    const { folder } = await reportOf(lot, { path: broken });
    expect(textIn(folder)).toMatch(/href="lot-1.html".*href="lot-2.html".*1 problem/s);
    expect(textIn(folder, 'lot-2.html')).toContain('item.json is damaged');
    writeFileSync(join(folder, 'media/mine.png'), '');
    await saveReport([{ path: broken }], folder);
    expect(readdirSync(folder, { recursive: true }).sort()).toEqual([
      'index.html',
      'media',
      join('media', 'mine.png'),
    ]);
  });

  test("is refused inside the lot or over someone's files, and a cancelled one leaves nothing", async () => {
    const folder = scratch();
    symlinkSync(lot.path, join(folder, 'link'));
    writeFileSync(join(folder, 'index.html'), 'Mine');
    await expect(saveReport([lot], join(folder, 'link/new/a.html'))).rejects.toThrow('inside the lot');
    await expect(saveCsv([lot], join(scratch(), 'season.zip'))).rejects.toThrow('End that with .csv');
    await expect(saveCsv([lot], join(lot.path, 'ledger.jsonl'))).rejects.toThrow('inside the lot');
    await expect(saveReport([lot], folder)).rejects.toThrow('already holds other files');
    await expect(saveReport([lot], join(folder, 'a.pdf'))).rejects.toThrow('cannot be a report');
    const controller = new AbortController();
    const work = { signal: controller.signal, report: () => controller.abort() };
    await expect(saveReport([lot], join(folder, 'cancelled'), work)).rejects.toThrow('aborted');
    expect(readdirSync(folder).sort()).toEqual(['index.html', 'link']);
  });

  test.skipIf(process.platform !== 'linux')(
    'in a bag gives commands that pass, and then find a change @long',
    async () => {
      const name = `it's 100% $(é)`;
      const { path: bag } = await createBag(
        await lotsAt([copyOfLot(scratch(), name).path]),
        join(scratch(), 'bag'),
      );
      const plain = { '&#39;': "'", '&quot;': '"' };
      const commands = [...textIn(bag).matchAll(/<pre class="command">(.*?)<\/pre>/gs)]
        .map(([, command]) => command.replace(/&#39;|&quot;/g, (entity) => plain[entity]))
        .filter((command) => /^(sed|openssl|python3) /.test(command));
      const codes = () =>
        Promise.all(commands.map(async (command) => (await run('sh', ['-c', command], { cwd: bag })).code));
      expect(await codes()).toEqual([0, 0, 0, 0, 0, 0]);
      const change = (file, from, to) => writeFileSync(join(bag, file), textIn(bag, file).replace(from, to));
      change(`data/${name}/ledger.jsonl`, 'bar_met', 'uncertain');
      change('sweatbox/signed-manifest.txt', 'data/', 'date/');
      // The third only prints the key.
      expect(await codes()).toEqual([1, 1, 0, 1, 1, 1]);
    },
  );
});

test.each([
  ['table.csv', '', saveCsv],
  ['page.html', '', saveReport],
  ['report', 'index.html', saveReport],
])('%s is exported again, but not once it has been edited', async (name, inner, save) => {
  const path = join(scratch(), name);
  await save([judging], path);
  await save([lot], path);
  appendFileSync(join(path, inner), 'Marked by hand');
  await expect(save([lot], path)).rejects.toThrow('has been edited');
  expect(textIn(path, inner)).toMatch(/Marked by hand$/);
});

describe('the spreadsheet', () => {
  test('has a row for each verdict of an ended round', async () => {
    const { rows, warnings } = await tableOf([judging], { table: 'verdicts' });
    expect(rows).toMatchObject([
      {
        lot: 'walk',
        take: 'new',
        old_take: 'old',
        critic: '<b>Critic 1',
        preferred: 'new',
        ready: 'yes',
        old_ready: 'no',
        gap: `'${HOSTILE}`,
        repair: "'1-2",
        counted: 'yes',
        trust: 'trusted',
        decision: 'accepted',
      },
    ]);
    expect(rows[0].marks).toContain('Look here');
    expect(warnings).toEqual([`Round ${open.round} is open, so its takes and verdicts are left out.`]);
  });

  test('has both kinds of row unless told, for each lot of a folder, and measures nothing', async () => {
    const folder = scratch();
    const copies = ['a', 'b'].map((name) => copyOfLot(folder, name));
    const stored = JSON.parse(textIn(lot.path, 'takes/new/tests.json')).results;
    const { rows, ...counts } = await tableOf(await lotsAt([folder]));
    expect(counts).toMatchObject({ lots: 2, verdicts: 2, tests: 2 * stored.length });
    const tests = rows.filter(({ record }) => record === 'test').slice(0, stored.length);
    expect(tests.map(({ test, status, value }) => [test, status, value])).toEqual(
      stored.map(({ id, status, value }) => [id, status, String(value ?? '')]),
    );
    expect(existsSync(join(copies[0].path, 'takes/old/tests.json'))).toBe(false);
  });
});

test('a story round is shown with its answers, and what an open one expects is not @long', async () => {
  const copy = await openLot(copyOfLot().path);
  const story = await openRound(copy, {
    after: 'old',
    kind: 'story',
    expected: { action: 'walks', animals: 'camel' },
  });
  const seat = await seatOf(copy, story);
  await showStrip(seat);
  letViewingPass(seat.round);
  const answers = { action: 'Someone <i>walks', animals: 'None' };
  await takeVerdict(seat, bytesFor(seat, { name: 'Critic 5', sides: {}, answers }));
  expect(textIn((await reportOf(copy)).folder)).not.toContain('walks');
  await closeRound(copy, story.round);
  expect(textIn((await reportOf(copy)).folder)).toMatch(
    /Right answers.*What is happening\?.*Someone &lt;i&gt;walks/s,
  );
  const { rows } = await tableOf([copy], { table: 'verdicts' });
  expect(rows.at(-1)).toMatchObject({
    round_kind: 'story',
    fresh: 'yes',
    other_answers: expect.stringContaining(answers.action),
  });
});

describe('public lots', () => {
  test.skipIf(!hasSamples)(
    'are shown without their pictures, with their reviews, tests and rights',
    async () => {
      const lots = await lotsAt([sample('public-lots')]);
      const cow = textIn((await reportOf(...lots)).folder, 'lot-1.html');
      for (const words of [
        'could not be found',
        'Reported tests',
        'No receipt',
        'Rejected',
        'public domain',
        'CC BY 4.0',
      ])
        expect(cow).toContain(words);
      const { rows } = await tableOf(lots);
      expect(rows).toContainEqual(
        expect.objectContaining({ lot: 'cow', test: 'M3', status: 'fail', value: '' }),
      );
      expect(rows).toContainEqual(expect.objectContaining({ lot: 'cow', trust: 'unsigned', ready: 'no' }));
    },
  );

  test('of every family play their revisions, and are not written to @long', async () => {
    const root = await publicCheckout();
    const before = stamps(root);
    const { folder, lots } = await reportOf(...(await lotsAt([root])));
    const pages = Array.from({ length: lots }, (_, index) => textIn(folder, `lot-${index + 1}.html`)).join(
      '',
    );
    expect(urlsOf(pages, 'video').length).toBeGreaterThan(5);
    expect(pages).not.toMatch(/cannot be played|undefined|\[object/);
    expect(pages).not.toContain(root);
    expect(stamps(root)).toEqual(before);
  });
});
