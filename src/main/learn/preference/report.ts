// Asks whether the tests agree with a folder's critics. Nothing else reads the answer, and no take is ever scored by it.
import type { Artifact, PreferencePair } from '../../../common/formats/preference-pair.ts';
import {
  CHEATS,
  cheatsThatWin,
  describeAgreement,
  type PreferenceModel,
  type PreferenceReport,
  type SplitChoice,
} from '../../../common/learn/index.ts';
import { TESTS } from '../../../common/measure/index.ts';
import { countVotes } from '../../../common/review/index.ts';
import { highest } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import { eachReported, type Work } from '../../../common/work.ts';
import { FOOTAGE_FILE, type Lot } from '../../lots/index.ts';
import { measureTake } from '../../measure/index.ts';
import { unlessRefused } from '../../system/index.ts';
import { cheatBench } from '../counterfactuals.ts';
import { readPairs } from '../pairs/export.ts';
import { type FittedPreference, fitPreference, type JudgedPair, type Merits, meritsOf } from './model.ts';

/** The answers about one pair of takes, of which the first says what the pair is. */
type Answered = [PreferencePair, ...PreferencePair[]];

const FEWEST = { train: 30, held_out: 8, groups: 4 };
const TAKES_TO_CHEAT_WITH = 3;
/** Those that look at the pictures. What the critics said cannot be used to foretell it. */
const OF_PICTURES = TESTS.filter(({ group }) => group !== 'critics' && group !== 'records');

const takeIn = ({ ref }: Artifact): string => ref.split('/').at(-2) ?? '';

export async function preferenceReport(
  folder: string,
  choice: Partial<SplitChoice> = {},
  work: Work = {},
): Promise<PreferenceReport> {
  const { pairs, card, lots } = await readPairs(folder, choice, work);
  // Tests would now be run against other footage than the critic saw.
  const answers = pairs.filter(
    ({ critic, source }) => critic.kind === 'human' && source.ref === FOOTAGE_FILE,
  );
  const byTakes = Map.groupBy(answers, ({ lot, before, after }) => [lot, before.sha256, after.sha256].join());
  const all = [...byTakes.values()] as Answered[];
  const faults = card.faults.map(({ lot, message }) => `${lot} was not used. ${message}`);
  const without = (used: Answered[], headline: string): PreferenceReport => ({
    ...sizeOf(used),
    model: null,
    headline,
    warnings: faults,
  });
  // Measuring is slow, so it waits until there is enough to use it on.
  if (shortfall(all)) return without(all, shortfall(all));

  const merits = await measureAll(all, lots, work);
  const meritsIn = (lot: string, take: Artifact): Merits | undefined => merits.get(`${lot}/${take.ref}`);
  const used = all.filter(([{ lot, before, after }]) => meritsIn(lot, before) && meritsIn(lot, after));
  if (shortfall(used)) return without(used, shortfall(used));
  const fitted = fitPreference(
    used.map((own): JudgedPair => {
      const [{ lot, before, after, split }] = own;
      return {
        before: meritsIn(lot, before) as Merits,
        after: meritsIn(lot, after) as Merits,
        votes: countVotes(own),
        split,
      };
    }),
  );
  if (!fitted)
    return without(
      used,
      'No test tells these takes apart, so there is no model. Give the tests what they need to run.',
    );

  const counterfactuals = await tryCheats(fitted, used, lots, work);
  const can_be_gamed = counterfactuals.length > 0 ? cheatsThatWin({ counterfactuals }).length > 0 : null;
  const { weights, held_out } = fitted;
  const unused = pairs.filter(({ critic }) => critic.kind === 'human').length - used.flat().length;
  const gone = `${counted(unused, 'answer')} about a take or footage that has been removed could not be used.`;
  return {
    ...sizeOf(used),
    model: { weights, held_out, counterfactuals, can_be_gamed },
    headline: describeAgreement(weights),
    warnings: [...faults, ...(unused > 0 ? [gone] : [])],
  };
}

function sizeOf(pairs: Answered[]): Pick<PreferenceReport, 'answers' | 'take_pairs' | 'groups'> {
  return {
    answers: pairs.flat().length,
    take_pairs: pairs.length,
    groups: new Set(pairs.map(([{ group }]) => group)).size,
  };
}

/** Why there can be no model, or nothing if there can. */
function shortfall(pairs: Answered[]): string {
  const { groups, take_pairs } = sizeOf(pairs);
  const decided = pairs.filter((own) => own.some(({ preferred }) => preferred !== 'same'));
  const on = (side: string): number => decided.filter(([{ split }]) => split === side).length;
  if (on('train') >= FEWEST.train && on('held_out') >= FEWEST.held_out && groups >= FEWEST.groups) return '';
  const has = `People have judged ${counted(take_pairs, 'pair')} of takes, in ${counted(groups, 'group')} of lots, not counting shots with no footage.`;
  const needs = `${FEWEST.train} pairs to learn from and ${FEWEST.held_out} held out, in at least ${FEWEST.groups} groups that share no footage or take`;
  return `There is too little for a model. ${has} It needs ${needs}.`;
}

/** By lot and reference. A take that has been removed is left out. */
async function measureAll(
  pairs: Answered[],
  lots: Map<string, Lot>,
  work: Work,
): Promise<Map<string, Merits>> {
  const takes = pairs.flatMap(([{ lot, before, after }]) => [before, after].map((take) => ({ lot, take })));
  const distinct = [...new Map(takes.map((each) => [`${each.lot}/${each.take.ref}`, each]))];
  const options = { only: OF_PICTURES.map(({ id }) => id), reuse: true };
  const merits = new Map<string, Merits>();
  for (const [key, { lot, take }] of eachReported(distinct, 'Measuring the takes', work)) {
    const results = await unlessRefused(
      measureTake(lots.get(lot) as Lot, takeIn(take), options, { signal: work.signal }),
    );
    if (results) merits.set(key, meritsOf(results));
  }
  return merits;
}

/** Makes each cheat from the take that critics chose most, in a few lots, and asks the model which it likes better. */
async function tryCheats(
  { weights, chanceOver }: FittedPreference,
  pairs: Answered[],
  lots: Map<string, Lot>,
  work: Work,
): Promise<PreferenceModel['counterfactuals']> {
  const tests = OF_PICTURES.filter((test) => weights.some(({ id }) => id === test.id));
  const decided = pairs.flat().filter(({ preferred }) => preferred !== 'same');
  const byLot = [...Map.groupBy(decided, ({ lot }) => lot)].slice(0, TAKES_TO_CHEAT_WITH);
  const tried: PreferenceModel['counterfactuals'] = [];
  for (const [lot, answers] of eachReported(byLot, 'Trying cheats', work)) {
    const wins = Map.groupBy(answers, ({ preferred, before, after }) =>
      takeIn(preferred === 'after' ? after : before),
    );
    const [take = ''] = highest(wins, ([, { length }]) => length) ?? [];
    const bench = await unlessRefused(cheatBench(lots.get(lot) as Lot, take, { signal: work.signal }));
    if (!bench) continue;
    const real = meritsOf(await bench.measure(bench.take, tests));
    for (const cheat of CHEATS) {
      const picture = await unlessRefused(bench.make(cheat));
      if (picture)
        tried.push({
          cheat,
          lot,
          take,
          chance: chanceOver(meritsOf(await bench.measure(picture, tests)), real),
        });
    }
  }
  return tried;
}
