// What is understood of a hand-in and of a roster. No media is opened here.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { criticsOf } from '../../src/common/review/screening.ts';
import { readHandIn } from '../../src/main/screening/hand-in/read.ts';
import { saveShotTable } from '../../src/main/screening/hand-in/table.ts';
import { checkRoster, couldBeOnePerson, parseNames, settleRoster } from '../../src/main/screening/roster.ts';
import { scratch } from '../support/scratch.ts';

function folderOf(files) {
  const folder = scratch();
  for (const [path, text] of Array.isArray(files) ? files.map((path) => [path, '']) : Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const lines = ({ shots }) =>
  shots
    .map(({ author, shot, take, old, source }) => [author, shot, take, old ?? '', source ?? ''].join('|'))
    .sort();
const by = (author, old_author = null) => ({ lot: author, title: 'walk', author, old_author });

test('a folder for each author, inside a download, with versions, frames, sources and strays', async () => {
  const handIn = await readHandIn(
    folderOf(
      [
        'Author A_1234_assignsubmission_file_/walk_v9.mp4',
        'Author A_1234_assignsubmission_file_/Author_A_Walk_V10.MOV',
        'Author A_1234_assignsubmission_file_/walk v1.mp4',
        'Author A_1234_assignsubmission_file_/walk_ref.mp4',
        'Author A_1234_assignsubmission_file_/notes.docx',
        'Author B/old man/frames/0001.png',
        'Author B/old man/frames/0002.png',
        'Author B/old man/old.gif',
        'Author B/.DS_Store',
        'Painter/jump_001.png',
        'Painter/jump_002.png',
        'source/jump.mp4',
        'Author D/work.zip',
      ].map((path) => `week 1/${path}`),
    ),
  );
  expect(lines(handIn).map((line) => line.replaceAll(/week 1\/(Author A_\w+\/)?/g, ''))).toEqual([
    'Author A|Walk|Author_A_Walk_V10.MOV|walk_v9.mp4|walk_ref.mp4',
    'Author B|old man|Author B/old man/frames|Author B/old man/old.gif|',
    'Painter|jump|Painter||source/jump.mp4',
  ]);
  expect(handIn.left_out.map(({ path }) => path.split('/').at(-1))).toEqual([
    'walk v1.mp4',
    'notes.docx',
    'work.zip',
  ]);
});

test('flat names give their author, and a name that does not is given none', async () => {
  const handIn = await readHandIn(
    folderOf([
      'inker_walk_cycle_v2.mp4',
      'Inker_walk-cycle_v1.gif',
      'Author B - run.mp4',
      'Author B - run (1).mp4',
      'painter_LATE_12345_678901_hop.mov',
      'tweener_sit_v2/f0001.png',
      'tweener_sit_v2/f0002.png',
      'bounce_v2.mp4',
      'reference.mp4',
    ]),
  );
  expect(lines(handIn)).toEqual([
    'Author B|run|Author B - run (1).mp4|Author B - run.mp4|reference.mp4',
    'inker|walk cycle|inker_walk_cycle_v2.mp4|Inker_walk-cycle_v1.gif|reference.mp4',
    'painter|hop|painter_LATE_12345_678901_hop.mov||reference.mp4',
    'tweener|sit|tweener_sit_v2||reference.mp4',
    '|bounce|bounce_v2.mp4||reference.mp4',
  ]);
  expect(handIn.shots.flatMap(({ question }) => question ?? [])).toEqual([
    expect.stringContaining('Author B - run.mp4'),
  ]);
});

const handedIn = (names) => readHandIn(folderOf(names.map((name) => `inker/${name}.mp4`)));

test.each([
  ['walk_final', 'walk_final_v2'],
  ['walk_final', 'walk_final2'],
  ['walk_final', 'walk_final_final'],
  ['walk_new', 'walk_new_v2'],
  ['walk_v2', 'walk_v2_final'],
  ['walk_v2_final', 'walk_v3'],
  ['walk_v2_old', 'walk_v2'],
  ['walk_v2', 'walk_final'],
  ['walk_v2', 'walk_final_v3'],
  ['walk', 'walk_v2'],
  ['walk', 'walk_fixed'],
  ['walk_v2', 'walk_v2_revised'],
  ['walk_rev1', 'walk_rev2'],
  ['walk_draft', 'walk'],
  ['walk_draft2', 'walk_final'],
  ['walk_original', 'walk updated'],
])('%s comes before %s, with no doubt', async (old, take) => {
  expect((await handedIn([old, take])).shots).toEqual([
    { author: 'inker', shot: 'walk', take: `inker/${take}.mp4`, old: `inker/${old}.mp4`, notes: [] },
  ]);
});

test.each([
  ['walk1', 'walk2'],
  ['walk', 'walk 2'],
  ['walk_new', 'walk_final'],
  ['walk_fixed', 'walk_final'],
  ['walk', 'walk copy'],
  ['walk copy 2', 'walk - Copy (2)'],
  ['walk_final_v2', 'walk_v3'],
])('%s and %s are asked about', async (...names) => {
  const { shots } = await handedIn(names);
  expect(shots).toMatchObject([{ shot: 'walk', question: expect.stringContaining('?') }]);
});

test.each([[['shot1', 'shot2']], [['walk1_v1', 'walk1_v2', 'walk2_v1']]])(
  '%j are two shots',
  async (names) => {
    expect((await handedIn(names)).shots.map(({ question }) => question)).toEqual([undefined, undefined]);
  },
);

test('a spreadsheet is read with semicolons, a title, empty rows and any heading case', async () => {
  const csv =
    '\ufeffWeek 1;;\r\n\r\nStudent Name;FILE;Old take\r\nA, Author; a\\walk_v2.mp4 ;a\\w.mp4\r\n;;\r\n';
  expect(lines(await readHandIn(folderOf({ 'shots.csv': csv })))).toEqual([
    'A, Author|walk|a/walk_v2.mp4|a/w.mp4|',
  ]);
  await expect(readHandIn(folderOf({ 'shots.csv': 'who,what\na,b' }))).rejects.toThrow('no row of headings');
  await expect(readHandIn(folderOf({ 'shots.csv': 'author,take\nA, Author,a.mp4' }))).rejects.toThrow(
    'more cells',
  );
});

test('a saved sheet reads back as it was, and starts no cell with a formula', async () => {
  const [folder, sheet] = [scratch(), join(scratch(), 'plan.csv')];
  const text = fc.stringMatching(/^[=+@a-c][a-c,;" é]{0,5}[a-c]$/);
  const shots = fc.array(fc.record({ author: text, shot: text, take: text }), { minLength: 1, maxLength: 4 });
  const whole = (handIn) =>
    handIn.shots.map(({ author, shot, take }) => [author, shot, resolve(handIn.folder, take)]);
  const property = fc.asyncProperty(shots, async (shots) => {
    await saveShotTable({ folder, shots }, sheet);
    expect(readFileSync(sheet, 'utf8')).not.toMatch(/^"?[=+@]/m);
    expect(whole(await readHandIn(sheet))).toEqual(whole({ folder, shots }));
  });
  await fc.assert(property, { seed: 7, numRuns: 25 });
});

test.each([
  ['Critic One\r\n\r\n  Critic   Two \r\n', 0],
  ['Critic One, Critic Two,', 0],
  ['\ufeff1. Critic One\n2) Critic Two', 0],
  ['Critic One <one@example.org>; Critic Two <two@example.org>', 0],
  ['Critic One\tone@example.org\nCritic Two\ttwo@example.org', 0],
  ['Class list\nFirst name,Last name,Mark\nCritic,One,B\nCritic,Two,A', 1],
  ['Critic\tOne\nCritic\tTwo', 1],
  ['Critic, One\nCritic, Two', 1],
  ['Critic, One\nCritic Two', 1],
])('the roster %j', (text, doubts) => {
  const { names, notes } = parseNames(text);
  expect([names, notes.length]).toEqual([['Critic One', 'Critic Two'], doubts]);
});

test.each([
  ['Critic One, Critic Two\nCritic Three', ['Critic One', 'Critic Two', 'Critic Three']],
  ['Inker, Painter\nLead', ['Inker', 'Painter', 'Lead']],
])('the roster %j has two people on one line', (text, names) => {
  expect(parseNames(text).names).toEqual(names);
});

test('seats no heading as a person', () => {
  expect(parseNames('Name,E-mail\r\n').names).toEqual([]);
  expect(parseNames('Email\none@example.org\n').names).toEqual(['one@example.org']);
});

test('near misses are pointed out, and names that a number or an initial tells apart are not', () => {
  const near = [
    'Lead Animater',
    'animator lead',
    'Lead',
    'lanimator',
    'L. Animator',
    'lead-animator',
    'Léad Anmiator',
  ];
  expect(near.filter((name) => !couldBeOnePerson(name, 'Lead Animator'))).toEqual([]);
  const apart = [
    ['Critic 1', 'Critic 2'],
    ['Critic 1', 'Critic 12'],
    ['Author A', 'Author B'],
    ['Lead Inker', 'Lead Painter'],
  ];
  expect(apart.filter(([a, b]) => couldBeOnePerson(a, b))).toEqual([]);
});

test('nobody is seated until every author is accounted for, and then never at their own shot', () => {
  const shots = [by('lanimator'), by('INKER', 'Painter'), by('Visitor')];
  const check = checkRoster('Lead Animator\nInker\n inker\nPainter\nPaintre', shots);
  expect(check.warnings).toEqual([expect.stringContaining('2 times'), expect.stringContaining('"Paintre"')]);
  expect(() => settleRoster(check)).toThrow(/"lanimator".*could be "Lead Animator".*"Visitor"/s);
  const people = settleRoster(check, [
    { author: 'lanimator', person: 'lead animator' },
    { author: 'visitor', person: null },
  ]);
  expect(shots.map((shot) => criticsOf(shot, people).map(({ name }) => name))).toEqual([
    ['Inker', 'Painter', 'Paintre'],
    ['Lead Animator', 'Paintre'],
    ['Lead Animator', 'Inker', 'Painter', 'Paintre'],
  ]);
});
