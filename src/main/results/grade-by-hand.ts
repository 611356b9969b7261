// A person confirms or overrules the grades. Nothing is changed: their own record is added, and stands.

import type { ItemGrade } from '../../common/formats/mark-sheet.ts';
import type { Requests } from '../../common/formats/requests.ts';
import type { Reveal } from '../../common/formats/reveal.ts';
import { personKey } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  describeGrader,
  type Grade,
  type GradingView,
  type RoundResults,
} from '../../common/review/index.ts';
import { listed } from '../../common/words.ts';
import { addGrades } from '../grading/index.ts';
import { type Hashed, type Lot, systemUser } from '../lots/index.ts';
import { lockRound, readReveal } from '../rounds/index.ts';
import { roundResults } from './results.ts';

export type HandGrades = Requests['ruling'];

export async function gradeByHand(lot: Lot, round: string, request: HandGrades): Promise<RoundResults> {
  const name = (request.by ?? systemUser()).trim();
  if (personKey(name) === '') throw new Refusal('A marking needs the name of whoever makes it.');
  await lockRound(lot, round, async (lot) => {
    const results = await roundResults(lot, round);
    if (!results.marking) {
      throw new Refusal(`Round ${round} has nothing to mark. Only a closed keys or story round has.`);
    }
    const marks = [...outcomesGiven(results, results.marking, request)]
      .filter(([was, outcome]) => was.outcome !== outcome || was.by.kind !== 'person' || was.by.name !== name)
      .map(([was, outcome]) => ({
        verdict: was.verdict,
        item: was.item,
        outcome,
        why: request.note?.trim() || describeChange(was, outcome),
      }));
    if (marks.length === 0) return;
    await addGrades(lot, (await readReveal(lot, round)) as Hashed<Reveal>, {
      number: results.marking.sheets.length + 1,
      marked_at: new Date().toISOString(),
      by: { kind: 'person', name },
      how: 'By reading the answers.',
      marks,
    });
  });
  return roundResults(lot, round);
}

function outcomesGiven(
  { verdicts }: RoundResults,
  { expected, marks }: GradingView,
  request: HandGrades,
): Map<Grade, ItemGrade['outcome']> {
  const given = new Map<Grade, ItemGrade['outcome']>();
  for (const { seat, item, outcome } of request.marks ?? []) {
    const view = verdicts.find(({ receipt }) => receipt.seat === seat.trim().toLowerCase());
    if (!view) {
      const seats = listed(verdicts.map(({ receipt }) => receipt.seat));
      throw new Refusal(`No verdict came from a seat "${seat}". Those that answered are ${seats}.`);
    }
    const word = item.trim().toLowerCase();
    const wanted =
      expected.find((each) => each.item === word) ?? expected.find(({ accepts }) => accepts.includes(word));
    const mark = marks.find((each) => each.verdict === view.id && each.item === wanted?.item);
    if (!mark)
      throw new Refusal(
        `"${item}" is not on the list, which has ${listed(expected.map((each) => `"${each.item}"`))}.`,
      );
    if ((given.get(mark) ?? outcome) !== outcome)
      throw new Refusal(`${seat}:${item} cannot be both named and missed.`);
    given.set(mark, outcome);
  }
  const confirmed = request.confirm ? marks.filter(({ outcome }) => outcome !== 'unclear') : [];
  return new Map([...confirmed.map((mark) => [mark, mark.outcome] as const), ...given]);
}

function describeChange(was: Grade, outcome: ItemGrade['outcome']): string {
  if (was.outcome === 'unclear') return 'Settled a doubt.';
  return `${was.outcome === outcome ? 'Confirmed' : 'Overruled'} the mark of ${describeGrader(was.by)}.`;
}
