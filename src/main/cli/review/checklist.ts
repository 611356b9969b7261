import type { Command } from 'commander';
import { CHECKLIST_HEADINGS, type Checklist, describeOrigin } from '../../../common/review/checklist.ts';
import { type OutputFlags, print, product } from '../command.ts';

interface ChecklistFlags extends OutputFlags {
  tick?: string[];
  untick?: string[];
}

export function addChecklistCommand(take: Command): void {
  take
    .command('checklist <LOT> <NAME>')
    .description('list the gaps and strengths that critics named in the takes before this one')
    .option('--tick <ID...>', 'mark items as checked')
    .option('--untick <ID...>', 'take ticks back')
    .option('--json', 'print JSON')
    .action(async (folder: string, name: string, flags: ChecklistFlags) => {
      const { openLot, checklistOf, tickChecklist } = await product();
      const lot = await openLot(folder);
      const list = await (flags.tick || flags.untick
        ? tickChecklist(lot, name, flags)
        : checklistOf(lot, name));
      const nothing = [`Critics have named no gap or strength in the takes before "${list.take}".`];
      print(flags, list, list.items.length > 0 ? describeChecklist(list) : nothing);
    });
}

function describeChecklist({ items }: Checklist): string[] {
  const onOneLine = (text: string): string => text.replaceAll(/\s+/g, ' ');
  return [...Map.groupBy(items, ({ kind }) => kind)].flatMap(([kind, own]) => [
    CHECKLIST_HEADINGS[kind],
    ...own.flatMap((item) => [
      `  [${item.ticked ? 'x' : ' '}] ${item.id}  ${onOneLine(item.text)}  (${describeOrigin(item)})`,
      ...(item.repair ? [`                Repair: ${onOneLine(item.repair)}`] : []),
    ]),
  ]);
}
