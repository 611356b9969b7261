// What critics asked for, and asked to keep, carried over to the takes that follow.

import ticksSchema from '../../../schemas/checklist.schema.json' with { type: 'json' };
import type { ChecklistTicks } from '../../common/formats/checklist.ts';
import { personKey } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { type Checklist, type ChecklistItem, sideThatMatters } from '../../common/review/index.ts';
import {
  type Lot,
  lineageOf,
  lockLot,
  readHistory,
  readRecord,
  requireTake,
  roundOfEntry,
  saveFile,
  snapshotOf,
  takeFinder,
} from '../lots/index.ts';
import { readRounds, roundOutcome } from '../rounds/index.ts';
import { checker, formatJson, sha256 } from '../system/index.ts';
import { revealedVerdicts } from './results.ts';

type Remark = Pick<ChecklistItem, 'kind' | 'text' | 'repair' | 'take' | 'shown_as'>;

const checkTicks = checker<ChecklistTicks>(ticksSchema);
const ticksFile = (take: string): string => `checklists/${take}.json`;

/** Gaps come from the nearest earlier take that critics found any in. Strengths come from the whole line. */
export async function checklistOf(given: Lot, name: string): Promise<Checklist> {
  const lot = snapshotOf(given);
  const take = await requireTake(lot, name);
  const [, ...ancestors] = await lineageOf(lot, take);
  const said = [...(await remarksInRounds(lot, ancestors)), ...(await remarksInOtherEntries(lot))];
  const byAncestor = ancestors.map((ancestor) => said.filter((remark) => remark.take === ancestor));
  const gaps = byAncestor.map((own) => own.filter(({ kind }) => kind === 'gap')).find(({ length }) => length);
  const strengths = byAncestor.flat().filter(({ kind }) => kind === 'protect');
  const ticked = await readTicks(lot, take.name);
  const items = [...Map.groupBy([...(gaps ?? []), ...strengths], idOf)].map(([id, alike]) => ({
    id,
    ...(alike[0] as Remark),
    critics: alike.length,
    ticked: ticked.has(id),
  }));
  return { take: take.name, items };
}

/** A tick is the animator's own note. No rule reads it. */
export function tickChecklist(
  lot: Lot,
  name: string,
  { tick = [], untick = [] }: { tick?: string[]; untick?: string[] },
): Promise<Checklist> {
  return lockLot(lot, async (lot) => {
    const { take, items } = await checklistOf(lot, name);
    const known = new Set(items.map(({ id }) => id));
    const stray = [...tick, ...untick].find((id) => !known.has(id));
    if (stray !== undefined) throw new Refusal(`The checklist of "${take}" has no item "${stray}".`);
    const ticked = (await readTicks(lot, take)).union(new Set(tick)).difference(new Set(untick));
    const ticks: ChecklistTicks = { format_version: 1, ticked: [...ticked].sort() };
    await saveFile(lot, ticksFile(take), formatJson(ticks));
    return { take, items: items.map((item) => ({ ...item, ticked: ticked.has(item.id) })) };
  });
}

async function readTicks(lot: Lot, take: string): Promise<Set<string>> {
  return new Set((await readRecord(lot, ticksFile(take), checkTicks))?.record.ticked);
}

/** "A is stiff" is two remarks when its critics saw the takes in different orders. */
function idOf(remark: Remark): string {
  const { kind, text, repair } = remark;
  return sha256([kind, text, repair ?? '', sideThatMatters(remark) ?? ''].map(personKey).join('\n')).slice(
    0,
    8,
  );
}

async function remarksInRounds(lot: Lot, takes: string[]): Promise<Remark[]> {
  const remarks: Remark[] = [];
  for (const { record: round } of await readRounds(lot)) {
    const take = round.after.name;
    if (!takes.includes(take) || (await roundOutcome(lot, round.id)) !== 'closed') continue;
    for (const { verdict, receipt, counted } of (await revealedVerdicts(lot, round.id)).verdicts) {
      if (counted)
        remarks.push(...remarksOf(verdict, { take, shown_as: round.before && receipt.after_side }));
    }
  }
  return remarks;
}

/** Another tool's entries have no round behind them, but name a gap and strengths all the same. */
async function remarksInOtherEntries(lot: Lot): Promise<Remark[]> {
  const entries = (await readHistory(lot)).entries.filter((entry) => roundOfEntry(entry) === null);
  if (entries.length === 0) return [];
  const takeOf = await takeFinder(lot);
  return entries.flatMap((entry) => {
    const take = takeOf(entry);
    const { gap, protected_strengths } = entry.input.critic;
    const words = [{ gap }, ...protected_strengths.map((protect) => ({ protect }))];
    return take === null ? [] : words.flatMap((each) => remarksOf(each, { take, shown_as: null }));
  });
}

function remarksOf(
  words: { gap?: string; repair?: string; protect?: string },
  origin: Pick<Remark, 'take' | 'shown_as'>,
): Remark[] {
  const [gap, repair, protect] = [words.gap, words.repair, words.protect].map((text) => text?.trim());
  const remarks: Remark[] = [
    { kind: 'gap', text: gap || repair || '', repair: (gap && repair) || null, ...origin },
    { kind: 'protect', text: protect ?? '', repair: null, ...origin },
  ];
  return remarks.filter(({ text }) => text !== '');
}
