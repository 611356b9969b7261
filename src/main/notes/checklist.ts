// What critics said of the takes before this one. A gap's tick is its note's state; a strength is ticked take by take.

import type { ChecklistTicks } from '../../common/formats/checklist.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Checklist } from '../../common/review/index.ts';
import { type Lot, lineageOf, lockLot, requireTake, saveFile, snapshotOf } from '../lots/index.ts';
import { criticsRemarks, type Remark, readTicks, ticksFile } from '../results/index.ts';
import { formatJson } from '../system/index.ts';
import { answerNotes, readNotes } from './notes.ts';

export async function checklistOf(given: Lot, name: string): Promise<Checklist> {
  const lot = snapshotOf(given);
  const { take, remarks } = await remarksFor(lot, name);
  const ticks = await readTicks(lot, take);
  const { notes } = await readNotes(lot);
  const items = [...Map.groupBy(remarks, ({ id }) => id).values()].map((alike) => {
    const { id, kind, text, repair, take, shown_as, note } = alike[0] as Remark;
    const ticked =
      kind === 'gap' ? notes.some((each) => each.id === note && each.state !== 'open') : ticks.has(id);
    return {
      id,
      kind,
      text,
      repair,
      take,
      shown_as,
      critics: alike.flatMap(({ critics }) => critics).length,
      ticked,
    };
  });
  return { take, items };
}

/** No rule reads a tick. */
export async function tickChecklist(
  given: Lot,
  name: string,
  { tick = [], untick = [] }: { tick?: string[]; untick?: string[] },
): Promise<Checklist> {
  await lockLot(given, async (lot) => {
    const { take, remarks } = await remarksFor(lot, name);
    const stray = [...tick, ...untick].find((id) => !remarks.some((remark) => remark.id === id));
    if (stray !== undefined) throw new Refusal(`The checklist of "${take}" has no item "${stray}".`);
    const gaps = remarks.filter(({ kind }) => kind === 'gap');
    for (const [state, ids] of [
      ['done', tick],
      ['open', untick],
    ] as const) {
      const notes = gaps.filter(({ id }) => ids.includes(id)).map(({ note }) => note);
      if (notes.length > 0) await answerNotes(lot, { notes, state, take });
    }
    const strengths = new Set(tick).difference(new Set(gaps.map(({ id }) => id)));
    const ticked = (await readTicks(lot, take)).union(strengths).difference(new Set(untick));
    const ticks: ChecklistTicks = { format_version: 1, ticked: [...ticked].sort() };
    await saveFile(lot, ticksFile(take), formatJson(ticks));
  });
  return checklistOf(given, name);
}

/** Gaps come from the nearest earlier take that critics found any in. Strengths come from the whole line. */
async function remarksFor(lot: Lot, name: string): Promise<{ take: string; remarks: Remark[] }> {
  const take = await requireTake(lot, name);
  const [, ...ancestors] = await lineageOf(lot, take);
  const said = await criticsRemarks(lot);
  const byAncestor = ancestors.map((ancestor) => said.filter((remark) => remark.take === ancestor));
  const gaps = byAncestor.map((own) => own.filter(({ kind }) => kind === 'gap')).find(({ length }) => length);
  const strengths = byAncestor.flat().filter(({ kind }) => kind === 'protect');
  return { take: take.name, remarks: [...(gaps ?? []), ...strengths] };
}
