// Each folder in test/fixtures was written by the release of that name, and must open in every later one.
// Since 0.2.0, write-fixture.ts writes them.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { restoreBag } from '../../src/main/archive/restore/restore.ts';
import { verifyBag } from '../../src/main/archive/verify/verify.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { readCut } from '../../src/main/film/index.ts';
import { improve } from '../../src/main/learn/improve/improve.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { readPolicy } from '../../src/main/lots/policy.ts';
import { lastSharing, readPeople } from '../../src/main/lots/settings.ts';
import { openWithKeys, readAnnotations } from '../../src/main/lots/takes/annotations.ts';
import { marksOfRound } from '../../src/main/marks/read.ts';
import { listBin } from '../../src/main/mistakes/index.ts';
import { checklistOf } from '../../src/main/notes/checklist.ts';
import { importVerdicts, returnedAt } from '../../src/main/packets/import.ts';
import { rankingResults } from '../../src/main/rankings/index.ts';
import { roundResults } from '../../src/main/results/results.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { endRanking } from '../../src/main/review/index.ts';
import { addressOf } from '../../src/main/screening/record.ts';
import { viewScreening } from '../../src/main/screening/view.ts';
import { inviteAllByLink } from '../../src/main/seats/invitations.ts';
import { invitationOfToken } from '../../src/main/seats/tokens.ts';
import { treeOf } from '../archive/fixtures.ts';
import { framesOf } from '../exchange/sheets.ts';
import { answer, viewOf } from '../support/lots.ts';
import { readNumber, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

const fixtures = join(import.meta.dirname, '../fixtures');
const laterReleases = readdirSync(fixtures).filter((name) => /^\d/.test(name) && name !== '0.1.0');

test('a lot from 0.1.0 opens whole, and its open round can be finished', async () => {
  const folder = scratch();
  cpSync(join(fixtures, '0.1.0/lot'), folder, { recursive: true });
  cpSync(join(fixtures, '0.1.0/home'), process.env.SWEATBOX_HOME, { recursive: true });
  const lot = await openLot(folder);

  const { takes, rounds, problems } = await viewOf(lot);
  expect(problems).toEqual([]);
  expect(takes.map(({ name }) => name).sort()).toEqual(['new', 'old', 'third']);
  const [closed, open] = ['closed', 'open'].map((state) => rounds.find((round) => round.state === state));
  expect(await roundResults(lot, closed.round)).toMatchObject({
    status: 'accepted',
    headline: 'New take preferred, 2 to 0',
    verdicts: [{ verdict: { gap: 'The last frame pops.' }, trust: 'unknown_signer' }, { counted: true }],
  });

  await answer(lot, open, 1);
  expect(await closeRound(lot, open.round)).toMatchObject({ status: 'accepted', votes: { after: 2 } });
  expect((await checkLot(lot)).problems).toEqual([]);

  const results = readFileSync(join(folder, 'rounds', `${open.round}.tests.json`), 'utf8');
  expect(results).toMatch(/"id":"T1".*the take is paint/);
  expect(results).not.toContain(folder);
});

describe.each(laterReleases)('what %s stored', (release) => {
  let folder;
  let lot;
  let view;

  beforeAll(async () => {
    folder = scratch();
    cpSync(join(fixtures, release), folder, { recursive: true });
    process.env.SWEATBOX_HOME = join(folder, 'home');
    lot = await openLot(join(folder, 'shots/walk'));
    view = await viewOf(lot);
  });

  test.each([
    ['movie', upTo(12), []],
    ['sequence', [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5], [0, 4, 8]],
    ['retimed', [0, 0, 0, 1, 2, 2, 3, 4, 4, 4, 5, 5], [0, 4, 7]],
    ['sheet', [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1], [0, 8]],
  ])('the take "%s" has its drawings and keys', async (name, drawings, keys) => {
    const { clip } = await openWithKeys(lot, name);
    const raw = { width: clip.width, height: clip.height, channels: 3 };
    const numberOn = async (rgb) =>
      readNumber({ ...raw, data: await sharp(rgb, { raw }).ensureAlpha().toBuffer() }).number;
    expect(await Promise.all((await framesOf(clip)).map(numberOn))).toEqual(drawings);
    expect(clip.keys).toEqual(keys);
  });

  test("the animator's work and settings are all there", async () => {
    expect(view).toMatchObject({
      problems: [],
      category: 'camel',
      doodle: [
        [
          [0, 60, 120, 255],
          [200, 40, 200, 90],
        ],
      ],
      alignment: {
        source: { trim: { start: 1, end: 12 }, crop: { x: 0, y: 0, width: 120, height: 80 }, flip: true },
        slides: [{ take: 'movie', frames: -1 }],
      },
      notes: [
        {
          take: 'sequence',
          frame: 4,
          text: 'Lift the hoof — 蹄.',
          sketch: [{ points: [[0.25, 0.5]] }],
          state: 'open',
        },
        { kind: 'gap', text: 'The last frame pops.', state: 'done' },
        { kind: 'mark', text: 'This foot slides.', frame: 5, state: 'open' },
      ],
    });
    expect(view.takes[1].tests).toContainEqual(expect.objectContaining({ id: 'G1', status: 'pass' }));
    expect((await readAnnotations(lot, 'sequence')).points).toEqual({
      rig: [{ name: 'hoof', kind: 'foot' }],
      marks: [0, 4, 8].map((frame) => ({ frame, point: 'hoof', at: [20 + frame, 80] })),
    });
    expect((await checklistOf(lot, 'retimed')).items).toMatchObject([
      { text: 'The last frame pops.', ticked: true },
      { text: 'The weight.', ticked: false },
    ]);
    expect(await readPolicy(lot)).toMatchObject({ panel_size: 3, advice: [{ text: 'Check the contacts.' }] });
    expect(await readPeople()).toMatchObject({ user: 'Author A', author: 'Author A' });
    expect(await lastSharing()).toEqual({ public_url: 'https://example.org/review' });
  });

  test('closed rounds keep their marking, catch trial and pin', async () => {
    const [keys, ab] = view.rounds.map(({ round }) => round);
    expect(await roundResults(lot, keys)).toMatchObject({
      headline: '1 of 1 fresh critic named the action',
      marking: { marks: [{ outcome: 'named', why: 'An amble is a walk.', by: { name: 'Supervisor' } }] },
    });
    expect(await roundResults(lot, ab)).toMatchObject({
      status: 'accepted',
      headline: 'New take preferred, 1 to 0',
      verdicts: [{ trust: 'trusted', catch_trial: { critic: 'Critic 2', guessed: false } }],
    });
    expect(await marksOfRound(lot, ab)).toMatchObject([
      { note: 'This foot slides.', place: { take: 'sequence', frame: 5, at: [0.25, 0.75] } },
    ]);
  });

  test("the open round honours its link, takes a packet's reply, and closes", async () => {
    const { round } = view.rounds.at(-1);
    const [{ path }] = await inviteAllByLink(lot, round);
    expect(await invitationOfToken(path.split('/')[1])).toMatchObject({ name: 'Critic 6' });
    const { verdicts } = await importVerdicts(await returnedAt(join(folder, 'reply.txt')), async () => lot);
    expect(verdicts).toMatchObject([{ seat: 's2', critic: 'Critic 5' }]);
    expect(await closeRound(lot, round)).toMatchObject({ votes: { after: 2, before: 0 } });
    expect(await checkLot(lot)).toEqual({ ok: true, problems: [], unknown_signers: [] });
  });

  test('the screening and the candidate for policy are where they were left', async () => {
    const outcome = { headline: 'New take preferred, 1 to 0', status: 'milestone_needs_review' };
    expect(await viewScreening(addressOf(join(folder, 'shots/week-1')))).toMatchObject({
      state: 'closed',
      shots: ['hop', 'trot'].map((name) => ({ lot: name, outcome })),
      people: [{ name: 'Critic 3', shots: ['answered', 'answered'] }],
    });
    const { improvements } = await improve(join(folder, 'shots'));
    expect(improvements.filter(({ candidate }) => candidate.status === 'evaluating')).toMatchObject([
      { moves: [{ to: 'evaluating', by: 'Supervisor' }] },
    ]);
  });

  test('the archive is sound under its key, and gives its lot back', async () => {
    const [zip, again] = [join(folder, 'hop.zip'), join(folder, 'again')];
    const [key] = (await readPolicy(lot)).trusted_keys;
    expect(await verifyBag(zip, { key })).toMatchObject({ problems: [], signer: { trust: 'trusted' } });
    await restoreBag(zip, again);
    expect(treeOf(again)).toEqual(treeOf(join(folder, 'shots/hop')));
  });
});

const withFilms = laterReleases.filter((release) => existsSync(join(fixtures, release, 'film')));

test.each(withFilms)(
  'the film that %s stored has its cut, approvals, notes, bin and rankings',
  async (release) => {
    const folder = scratch();
    cpSync(join(fixtures, release), folder, { recursive: true });
    process.env.SWEATBOX_HOME = join(folder, 'home');
    const film = join(folder, 'film');
    expect(await readCut(film)).toMatchObject({
      sound: { name: 'music.flac' },
      shots: [
        { name: 'sh2', lot: { cut: { state: 'in_round' } } },
        { name: 'sh1', frames: 6, lot: { cut: { take: 'new', state: 'approved', by: 'Lead' } } },
      ],
    });
    const binned = (await listBin(film)).map(({ name, is_kept }) => [name, is_kept]);
    expect(Object.fromEntries(binned)).toEqual({ old: true, spare: false });
    const [noted, ranked] = await Array.fromAsync(['sh1', 'sh2'], (name) => openLot(join(film, name)));
    expect(await viewOf(noted)).toMatchObject({
      takes: [{ name: 'new' }, { name: 'third', standing: { state: 'changes_asked' } }],
      notes: [{ text: 'The hoof slides.', frame: 2, state: 'done' }],
    });
    const [closed, open] = (await viewOf(ranked)).rankings.map(({ ranking }) => ranking);
    for (const { people } of [await rankingResults(ranked, closed), await endRanking(ranked, open, 'close')])
      expect(people.takes.map(({ name }) => name)).toEqual(['third', 'new', 'old']);
    for (const lot of [noted, ranked]) expect((await checkLot(lot)).problems).toEqual([]);
  },
);
