// Improvement candidates, as the front doors use them. docs/learning/improving.md has the rules.

import { realpath } from 'node:fs/promises';
import type { ImprovementView, Survey } from '../../../common/learn/improve.ts';
import { Refusal } from '../../../common/refusal.ts';
import { sum } from '../../../common/statistics.ts';
import { inNaturalOrder, listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { oneAtATime } from '../../lots/turns.ts';
import { countLots } from './cases.ts';
import { type Docket, type Item, isDecided, readDocket } from './docket.ts';
import { type MoveRequest, moved, movesOpenTo } from './moves.ts';
import { canSaveIn, saveRecord } from './records.ts';

/** Finds the candidates in a folder of lots and saves them, with one of them moved on if that is asked. */
export async function improve(path: string, move?: MoveRequest, work: Work = {}): Promise<Survey> {
  const folder = await realpath(path);
  const canSave = await canSaveIn(folder);
  if (move && !canSave) throw new Refusal(`${folder} is an archive or is read-only. Work on a copy of it.`);
  return oneAtATime(`improve ${folder}`, async () => {
    const docket = await readDocket(folder, work);
    if (move) {
      const item = byId(docket.items, move.id, ({ record }) => record.candidate.id);
      const wasPromoted = item.record.candidate.status === 'promoted';
      item.record = await moved(docket, item, move);
      await saveRecord(folder, item.record);
      // The other candidates' diffs are of the policy as it was.
      if (move.to === 'promoted' && !wasPromoted) Object.assign(docket, await readDocket(folder, {}));
    }
    if (canSave) for (const { record } of docket.items) await saveRecord(folder, record);
    return surveyOf(docket, canSave);
  });
}

/** The one whose id starts with what was typed. */
export function byId<T>(all: T[], typed: string, idOf: (each: T) => string): T {
  const [first, ...others] = all.filter((each) => idOf(each).startsWith(typed.trim().toLowerCase() || ' '));
  if (!first) throw new Refusal(`No candidate has the id "${typed}". "sweatbox improve" lists them.`);
  if (others.length > 0)
    throw new Refusal(`"${typed}" could be ${listed([first, ...others].map(idOf))}. Give more of it.`);
  return first;
}

function surveyOf({ ledgers, cases, items }: Docket, is_saved: boolean): Survey {
  const improvements = items.map(viewOf).sort(mostPressingFirst);
  return {
    candidates: improvements.map(({ candidate }) => candidate),
    improvements,
    lots: countLots(cases),
    entries: cases.length,
    copies: sum(ledgers.sound.map(({ entries }) => entries.length)) - cases.length,
    left_out: ledgers.left_out,
    is_saved,
    lot_keys: ledgers.lot_keys,
  };
}

function viewOf(item: Item): ImprovementView {
  const { record, lesson, diff } = item;
  return {
    ...record,
    is_supported: Boolean(lesson),
    is_in_force: lesson ? !diff : null,
    next: movesOpenTo(item),
  };
}

function mostPressingFirst(a: ImprovementView, b: ImprovementView): number {
  return (
    Number(isDecided(a)) - Number(isDecided(b)) ||
    b.figures.lots - a.figures.lots ||
    b.candidate.baselineMetrics.recurrence - a.candidate.baselineMetrics.recurrence ||
    inNaturalOrder(a.candidate.id, b.candidate.id)
  );
}
