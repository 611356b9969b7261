// What critics asked for, and asked to keep, in the rounds that have been closed.

import ticksSchema from '../../../schemas/checklist.schema.json' with { type: 'json' };
import type { ChecklistTicks } from '../../common/formats/checklist.ts';
import { personKey } from '../../common/names.ts';
import { type ChecklistItem, isByModel, sideThatMatters } from '../../common/review/index.ts';
import { type Lot, readHistory, readRecord, roundOfEntry, takeFinder } from '../lots/index.ts';
import { readRounds, roundOutcome } from '../rounds/index.ts';
import { checker, sha256 } from '../system/index.ts';
import { revealedVerdicts } from './results.ts';

interface Saying extends Pick<ChecklistItem, 'kind' | 'text' | 'repair' | 'take' | 'shown_as'> {
  critic: string;
  round: string | null;
  said_at: string;
}

/** What one or more critics said of a take, in the same words. */
export interface Remark extends Omit<Saying, 'critic'> {
  /** The same on every take of which it is said. */
  id: string;
  /** Its id in the lot's notes, if it is a gap. */
  note: string;
  critics: string[];
}

const checkTicks = checker<ChecklistTicks>(ticksSchema);
export const ticksFile = (take: string): string => `checklists/${take}.json`;

export async function criticsRemarks(lot: Lot): Promise<Remark[]> {
  const said = [...(await saidInRounds(lot)), ...(await saidInOtherEntries(lot))];
  const keyOf = (saying: Saying): string => `${saying.take}\n${idOf(saying)}`;
  return [...Map.groupBy(said, keyOf)].map(([key, alike]) => {
    const { critic: _, ...first } = alike[0] as Saying;
    const note = `gap-${sha256(key).slice(0, 8)}`;
    return { ...first, id: idOf(first), note, critics: alike.map(({ critic }) => critic) };
  });
}

export async function readTicks(lot: Lot, take: string): Promise<Set<string>> {
  return new Set((await readRecord(lot, ticksFile(take), checkTicks))?.record.ticked);
}

/** "A is stiff" is two remarks when its critics saw the takes in different orders. */
function idOf(saying: Omit<Saying, 'critic'>): string {
  const { kind, text, repair } = saying;
  const words = [kind, text, repair ?? '', sideThatMatters(saying) ?? ''];
  return sha256(words.map(personKey).join('\n')).slice(0, 8);
}

async function saidInRounds(lot: Lot): Promise<Saying[]> {
  const said: Saying[] = [];
  for (const { record: round } of await readRounds(lot)) {
    if ((await roundOutcome(lot, round.id)) !== 'closed') continue;
    for (const view of (await revealedVerdicts(lot, round.id)).verdicts) {
      const { verdict, receipt, counted } = view;
      const origin = {
        take: round.after.name,
        shown_as: round.before && receipt.after_side,
        critic: isByModel(view) ? `${verdict.critic.name} (a model)` : verdict.critic.name,
        round: round.id,
        said_at: receipt.received_at,
      };
      if (counted) said.push(...sayingsOf(verdict, origin));
    }
  }
  return said;
}

/** Another tool's entries have no round behind them, but name a gap and strengths all the same. */
async function saidInOtherEntries(lot: Lot): Promise<Saying[]> {
  const entries = (await readHistory(lot)).entries.filter((entry) => roundOfEntry(entry) === null);
  if (entries.length === 0) return [];
  const takeOf = await takeFinder(lot);
  return entries.flatMap((entry) => {
    const take = takeOf(entry);
    if (take === null) return [];
    const { gap, protected_strengths } = entry.input.critic;
    const origin = { take, shown_as: null, critic: 'A critic', round: null, said_at: '' };
    return [{ gap }, ...protected_strengths.map((protect) => ({ protect }))].flatMap((words) =>
      sayingsOf(words, origin),
    );
  });
}

function sayingsOf(
  words: { gap?: string; repair?: string; protect?: string },
  origin: Omit<Saying, 'kind' | 'text' | 'repair'>,
): Saying[] {
  const [gap, repair, protect] = [words.gap, words.repair, words.protect].map((text) => text?.trim());
  const sayings: Saying[] = [
    { kind: 'gap', text: gap || repair || '', repair: (gap && repair) || null, ...origin },
    { kind: 'protect', text: protect ?? '', repair: null, ...origin },
  ];
  return sayings.filter(({ text }) => text !== '');
}
