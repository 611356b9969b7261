// Every panel here is synthetic: a program answers for it, by a taste that the test plants.
import { join } from 'node:path';
import { randomLcg, randomNormal } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { preferenceReport } from '../../src/main/learn/index.ts';
import { fitPreference, meritsOf } from '../../src/main/learn/preference/model.ts';
import { addTake, createLot } from '../../src/main/lots/index.ts';
import { endRanking, openRanking } from '../../src/main/review/index.ts';
import { noteFirstShown, pairsOfSeat } from '../../src/main/rounds/index.ts';
import { seatAt, takeVerdict } from '../../src/main/seats/index.ts';
import { drawWalk, skating, walk } from '../measure/stick-walk.ts';
import { bytesFor, letViewingPass } from '../support/lots.ts';
import { numberedMovie, upTo } from '../support/numbered.ts';
import { lotOfMany } from '../support/rankings.ts';
import { scratch } from '../support/scratch.ts';
import { copies, exported, leftOut } from './pairs-support.ts';

const IDS = ['M3', 'M4', 'M5', 'M6', 'M8', 'M9', 'M10', 'L1', 'G1', 'G2', 'G3', 'T1'];

/** Five critics judge each pair, by the planted weights and by a quality of the pair that no test sees. */
function syntheticPanel(seed, planted, newness = 0) {
  const random = randomLcg(Math.imul(seed + 1, 0x9e3779b1) >>> 0);
  const normal = randomNormal.source(random)();
  return upTo(200).map((index) => {
    const [before, after] = upTo(2).map(() => new Map(IDS.map((id) => [id, normal()])));
    const seen = Object.entries(planted).map(
      ([id, weight]) => weight * Math.tanh(after.get(id) - before.get(id)),
    );
    const chance = 1 / (1 + Math.exp(-seen.reduce((a, b) => a + b, newness + 1.5 * normal())));
    const answers = upTo(5).map(() => (random() < 0.1 ? 'same' : random() < chance ? 'after' : 'before'));
    const count = (answer) => answers.filter((each) => each === answer).length;
    const votes = { after: count('after'), before: count('before'), same: count('same') };
    return { before, after, votes, split: index % 4 === 0 ? 'held_out' : 'train' };
  });
}

const findings = ({ weights }) =>
  Object.fromEntries(
    weights.filter(({ finding }) => finding !== 'unclear').map(({ id, finding }) => [id, finding]),
  );

describe('on synthetic panels', () => {
  test.each(upTo(5))('planted effects are found, and beat both plain guesses (seed %i)', (seed) => {
    const fitted = fitPreference(syntheticPanel(seed, { M4: 2.5, T1: -2 }));
    expect(findings(fitted)).toEqual({ M4: 'agrees', T1: 'disagrees' });
    const { model, coin, always_new, calibration } = fitted.held_out;
    expect(coin).toEqual({ accuracy: 0.5, brier: 0.25 });
    expect(model.accuracy).toBeGreaterThan(Math.max(0.65, always_new.accuracy));
    expect(calibration.at(-1).observed - calibration[0].observed).toBeGreaterThan(0.5);
  });

  test('noise gives no finding, though critics of a pair agree with each other', () => {
    expect(upTo(20).map((seed) => findings(fitPreference(syntheticPanel(seed, {}))))).toEqual(
      Array(20).fill({}),
    );
  });

  test('a liking for the new take is not put down to a test', () => {
    const fitted = fitPreference(syntheticPanel(1, {}, 1.5));
    expect(findings(fitted)).toEqual({ new: 'agrees' });
  });

  test('held-out answers change no weight', () => {
    const pairs = syntheticPanel(1, { M4: 2 });
    const turned = pairs.map((pair) =>
      pair.split === 'train' ? pair : { ...pair, after: pair.before, before: pair.after },
    );
    expect(fitPreference(turned).weights).toEqual(fitPreference(pairs).weights);
  });

  test('a figure is turned so that higher is better, and one that was not measured has none', () => {
    const results = [
      { id: 'M3', status: 'pass', value: 0.7, bar: { min: 0.65 } },
      { id: 'M4', status: 'fail', value: 5, bar: { max: 2 } },
      { id: 'L1', status: 'fail', value: -6, bar: { min: -2, max: 2 } },
      { id: 'M6', status: 'not_run', value: null },
    ];
    expect(Object.fromEntries(meritsOf(results))).toEqual({ M3: 0.7, M4: -5, L1: -6 });
  });
});

/** Ranks all of `takes`, for critics who prefer them in that order. */
async function rank(lot, takes, names) {
  const { ranking, pairs_each } = await openRanking(lot, { takes, critics: names.length });
  for (const [index, name] of names.entries()) {
    for (const address of pairsOfSeat({ round: ranking, seat: `s${index + 1}` }, pairs_each)) {
      const seat = await seatAt(address, async () => lot);
      await noteFirstShown(address.round, address.seat);
      letViewingPass(seat.round);
      const prefers =
        takes.indexOf(seat.round.after.name) < takes.indexOf(seat.round.before.name) ? 'after' : 'before';
      await takeVerdict(seat, bytesFor(seat, { name, prefers, sides: {} }));
    }
  }
  await endRanking(lot, ranking, 'close');
  return ranking;
}

const footage = (frames) => numberedMovie(join(scratch(), 'phone.mp4'), { frames, tag: 3 });

test("a ranking's answers are exported once, marked as from it, and are too few for a model", async () => {
  const takes = ['a', 'b', 'c'];
  const lot = await lotOfMany(takes, { source: await footage(6) });
  const ranking = await rank(lot, takes, ['critic-1', 'The Assistant']);
  const folder = copies(lot, 'one', 'two');
  const { human, card } = await exported(folder);
  expect(human).toMatchObject(
    Array(3).fill({ ranking, episode: null, preferred: 'before', rights_terms: 'unknown' }),
  );
  expect(leftOut(card.pairs)).toEqual({ duplicate: 3, not_independent: 6 });
  expect(await preferenceReport(folder)).toMatchObject({
    model: null,
    headline: expect.stringContaining(
      'too little for a model. People have judged 3 pairs of takes, in 1 group',
    ),
  });
});

test('from real lots it finds that critics dislike sliding feet, and tries the cheats @long', {
  timeout: 400_000,
}, async () => {
  const folder = scratch();
  for (const shot of upTo(6)) {
    const { lot } = await createLot(join(folder, `sh${shot}`), { source: await footage(24 + shot) });
    const slides = upTo(5).map((step) => 0.1 + shot / 50 + 0.6 * step);
    // They are added in no order of merit, or being the newer take would explain it as well.
    for (const step of upTo(5).map((turn) => (2 * turn + shot) % 5))
      await addTake(lot, {
        name: `slide-${step}`,
        author: 'The Animator',
        ...drawWalk(skating(walk({ frames: 24 }), slides[step])),
      });
    await rank(
      lot,
      upTo(5).map((step) => `slide-${step}`),
      ['critic-1', 'critic-2'],
    );
  }
  const report = await preferenceReport(folder);
  const { weights, held_out, counterfactuals, can_be_gamed } = report.model;
  expect(findings({ weights })).toMatchObject({ M4: 'agrees' });
  expect(findings({ weights }).new).toBeUndefined();
  expect(held_out.model.accuracy).toBeGreaterThan(0.85);
  expect([counterfactuals.length, can_be_gamed]).toEqual([12, true]);
});
