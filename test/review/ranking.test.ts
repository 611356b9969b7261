import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { checkLot, listLots } from '../../src/main/catalog/index.ts';
import { addTake, openLot } from '../../src/main/lots/index.ts';
import { removeTake } from '../../src/main/mistakes/index.ts';
import { importVerdicts, writeSeatPacket } from '../../src/main/packets/index.ts';
import { rankingResults, rankingStatus } from '../../src/main/rankings/index.ts';
import { cancelRound, closeRound, endRanking, openRanking, openRound } from '../../src/main/review/index.ts';
import { linksToOpenSeats } from '../../src/main/screening/index.ts';
import { inviteByLink, viewInvitationsTo } from '../../src/main/seats/index.ts';
import { startStudio } from '../../src/main/server/start.ts';
import { sweatbox } from '../support/cli.ts';
import { ask, inNewBrowser, ON_LOOPBACK } from '../support/critics.ts';
import { answer, letViewingPass, viewOf } from '../support/lots.ts';
import { contentsOf, replyOf, verdictsFor } from '../support/packets.ts';
import { lotOfMany } from '../support/rankings.ts';
import { scratch } from '../support/scratch.ts';
import { sealedSide, verdictBytes } from '../support/verdicts.ts';

const TAKES = ['slowest', 'slower', 'quickest'];
const BEST_FIRST = ['slower', 'quickest', 'slowest'];

let lot;
let studio;
let shared;

const recordOf = (id) => JSON.parse(readFileSync(join(lot.path, 'rankings', `${id}.json`), 'utf8'));

/** What a critic of this taste says of a pair. A test may look where a critic cannot. */
function opinionOf({ round }, taste) {
  const { before, after } = recordOf(round);
  const prefers = taste.indexOf(after.name) < taste.indexOf(before.name) ? 'after' : 'before';
  return { afterSide: sealedSide(process.env.SWEATBOX_HOME, round), prefers, sides: {} };
}

async function begin(ranking) {
  const base = inNewBrowser(shared + (await inviteByLink(lot, ranking, {})).path);
  return { base, plan: (await ask(`${base}claim`, { method: 'POST' })).json };
}

async function answerPair(base, index, { taste = BEST_FIRST, isWatched = true, ...who }) {
  const trial = `${base}trials/${index}/`;
  const { json: brief } = await ask(`${trial}brief`);
  await ask(`${trial}strip.mp4`, { headers: { range: 'bytes=0-1' } });
  if (isWatched) letViewingPass(brief);
  const body = verdictBytes(brief, { ...opinionOf(brief, taste), ...who });
  return { brief, body, ...(await ask(`${trial}verdict`, { body })) };
}

async function answerAll(ranking, who) {
  const { base, plan } = await begin(ranking);
  return Array.fromAsync(plan.trials.keys(), (index) => answerPair(base, index, who));
}

beforeAll(async () => {
  lot = await lotOfMany(TAKES);
  studio = await startStudio({ folder: dirname(lot.path) });
  shared = await studio.share(ON_LOOPBACK);
});
afterAll(() => studio.close());

describe('a ranking by links and packets', () => {
  let id;
  let sent;
  let whileOpen;
  let results;

  beforeAll(async () => {
    ({ ranking: id } = await openRanking(lot, { takes: TAKES, critics: 8 }));
    sent = await answerAll(id, { name: 'critic-1' });
    for (const name of ['critic-2', 'critic-3']) await answerAll(id, { name });
    await answerAll(id, { name: 'the assistant', taste: TAKES });
    await answerAll(id, { name: 'a model', kind: 'model', taste: BEST_FIRST.toReversed() });
    const page = join(scratch(), 'packet.html');
    await writeSeatPacket(lot, { round: id, output: page });
    letViewingPass(contentsOf(page).trials[0].brief);
    const verdicts = verdictsFor(page, (brief) => ({ ...opinionOf(brief, BEST_FIRST), name: 'critic-4' }));
    await importVerdicts([await replyOf(verdicts)], async () => lot);

    const { base } = await begin(id);
    whileOpen = {
      page: readFileSync(page, 'utf8'),
      tooSoon: await answerPair(base, 0, { name: 'critic-5', isWatched: false }),
      sameName: await answerPair(base, 0, { name: 'Critic-1 ' }),
      first: await answerPair(base, 0, { name: 'critic-5' }),
      otherName: await answerPair(base, 1, { name: 'critic-6' }),
      again: await openRanking(lot, { takes: TAKES.toReversed(), critics: 8 }),
      invitations: await viewInvitationsTo(id),
      view: await viewOf(lot),
      rack: await listLots(dirname(lot.path)),
      revoked: await sweatbox(['rank', 'revoke', lot.path, '7']),
      shared: await linksToOpenSeats(dirname(lot.path)),
      refusals: await Array.fromAsync(
        [
          () => rankingResults(lot, id),
          () => closeRound(lot, sent[0].brief.round),
          () => removeTake(lot, 'slower'),
        ],
        (attempt) => attempt().catch(({ message }) => message),
      ),
    };
    const other = inNewBrowser(shared + (await inviteByLink(lot, id, { seat: '7' })).path);
    await ask(`${other}claim`, { method: 'POST' });
    results = await endRanking(lot, id, 'close');
    whileOpen.late = await ask(`${other}trials/2/brief`);
  }, 120_000);

  test('finds the best take, with people and models apart and no author counted', () => {
    expect(results.headline).toBe('slower is best.');
    expect(results.people.takes.map(({ name }) => name)).toEqual(BEST_FIRST);
    expect([results.people.votes, results.models.votes]).toEqual([13, 3]);
    expect(results.models.takes[0].name).toBe('slowest');
    expect(results.warnings).toEqual([expect.stringContaining('the assistant made one of the takes')]);
  });

  test('asks one question, tells no name, and deals a critic no pair twice', () => {
    expect(sent[0].brief.questions.map(({ id }) => id)).toEqual(['preference']);
    expect(JSON.stringify(sent.map(({ brief }) => brief)) + whileOpen.page).not.toMatch(/slowest|quickest/);
    const pairs = sent
      .map(({ brief }) => recordOf(brief.round))
      .map(({ before, after }) => before.name + after.name);
    expect(new Set(pairs).size).toBe(3);
  });

  test('keeps the rules of a round while it is open', () => {
    const { tooSoon, sameName, first, otherName, late, refusals, view, again, invitations } = whileOpen;
    expect([tooSoon, sameName, first, otherName, late].map(({ json }) => json.fault)).toEqual([
      ...['not_watched', 'name_taken', undefined, 'name_taken', 'round_over'],
    ]);
    expect(refusals).toEqual(
      ['votes are sealed', 'ends with it', 'open ranking'].map((words) => expect.stringContaining(words)),
    );
    expect([view.cut.state, view.rounds, again.ranking]).toEqual(['in_round', [], id]);
    expect(again.seats.map(({ pairs_answered }) => pairs_answered)).toEqual([3, 3, 3, 3, 3, 3, 1, 0]);
    expect(invitations.map(({ state }) => state)).toEqual([...Array(6).fill('answered'), 'opened']);
  });

  test('shows on the rack while it is open, and sharing gives its free seats a link', () => {
    expect(JSON.stringify(whileOpen.rack)).toContain(`"open_rankings":["${id}"]`);
    expect(whileOpen.shared.links.map(({ invitation }) => invitation.places[0].seat)).toEqual(['s8']);
  });

  test('a seat that is revoked part-way stays with its critic', () => {
    expect(whileOpen.revoked.stdout).toContain('The seat stays with that critic');
  });

  test('balances the sides of each pair, and keeps verdicts as sent', () => {
    const rounds = recordOf(`${id}.reveal`).pairs.map(({ round }) => ({
      ...recordOf(round),
      ...recordOf(`${round}.reveal`),
    }));
    for (const same of Map.groupBy(rounds, ({ before, after }) => before.name + after.name).values()) {
      const onLeft = same.filter(({ seats }) => seats[0].after_side === 'A').length;
      expect(Math.abs(2 * onLeft - same.length)).toBeLessThanOrEqual(1);
    }
    expect(readFileSync(join(lot.path, 'rankings', `${sent[0].json.verdict}.json`))).toEqual(sent[0].body);
  });

  test('accepts nothing, and closing again changes nothing', async () => {
    const { stdout } = await sweatbox(['rank', 'close', lot.path, '--json']);
    expect(JSON.parse(stdout)).toEqual(results);
    expect((await endRanking(lot, id, 'cancel')).warnings.at(-1)).toContain('was not cancelled');
    const { ledger, cut, rankings } = await viewOf(lot);
    expect([ledger, cut.state, rankings[0].state]).toEqual([[], 'in_progress', 'closed']);
    expect((await checkLot(lot)).problems).toEqual([]);
  });

  async function copyWith(change) {
    const path = join(scratch(), 'copy');
    cpSync(lot.path, path, { recursive: true });
    change((name) => join(path, 'rankings', `${name}.json`), path);
    return openLot(path);
  }
  const rewrite = (path, from, to) => {
    const text = readFileSync(path, 'utf8');
    rmSync(path);
    writeFileSync(path, text.replace(from, to));
  };

  test.each([
    [
      'a changed verdict',
      (file) => rewrite(file(sent[0].json.verdict), /"preference": "."/, '"preference": "same"'),
    ],
    ['a pair that is gone', (file) => rmSync(file(sent[1].brief.round))],
    ['a pair struck from the list', (file) => rewrite(file(`${id}.reveal`), /\{\s*"round"[^}]*\},/, '')],
    ['an author struck off', (file) => rewrite(file(id), 'The Assistant', 'Nobody')],
  ])('%s fails the check, and gives no result', async (_, change) => {
    const copy = await copyWith(change);
    expect((await checkLot(copy)).ok).toBe(false);
    await expect(rankingResults(copy, id)).rejects.toThrow();
  });

  test('a closing that was cut short is finished by closing again', async () => {
    const copy = await copyWith((file) => rmSync(file(`${sent[2].json.verdict}.receipt`)));
    expect((await rankingStatus(copy, id)).state).toBe('closing');
    expect(await endRanking(copy, id, 'close')).toEqual(results);
  });

  test('a take that it cites is hidden and not destroyed', async () => {
    const copy = await copyWith(() => {});
    await removeTake(copy, 'quickest');
    expect(existsSync(join(copy.path, 'takes/quickest/take.json'))).toBe(true);
    expect((await rankingResults(copy, id)).headline).toBe(results.headline);
  });

  test('its critics are no longer fresh to the lot', async () => {
    const round = await openRound(lot, { after: 'slower', kind: 'story' });
    await answer(lot, round, 0, {
      name: 'critic-2',
      sides: {},
      answers: { action: 'A walk', animals: 'None' },
    });
    const { verdicts } = await cancelRound(lot, round.round);
    expect(verdicts[0].receipt).toMatchObject({ fresh: false, seen_in: [id] });
  });
});

test('with no answer it waits for critics who are out, and can be cancelled', async () => {
  const { ranking } = await openRanking(lot, { takes: TAKES, critics: 2 });
  await inviteByLink(lot, ranking, {});
  await expect(endRanking(lot, ranking, 'close')).rejects.toThrow('1 critic may still send');
  expect(await endRanking(lot, ranking, 'cancel')).toMatchObject({ state: 'cancelled', people: null });
  await expect(inviteByLink(lot, ranking, {})).rejects.toThrow('is over');
});

test('what cannot be ranked is refused, and nothing is written', async () => {
  const own = await lotOfMany(TAKES);
  await addTake(own, { name: 'again', media: join(own.path, 'takes/slower/media/take.mp4') });
  for (const [request, cause] of [
    [{ takes: ['slower', 'Slower', 'slowest'] }, 'For two, open an ordinary round'],
    [{ takes: [...TAKES, 'lost'] }, 'lost'],
    [{ takes: [...TAKES, 'again'] }, '"slower" and "again" show the same pictures'],
    [{ takes: TAKES, critics: 0 }, 'from 1 to 100 critics'],
  ])
    await expect(openRanking(own, request)).rejects.toThrow(cause);
  expect(readdirSync(own.path)).not.toContain('rankings');
});
