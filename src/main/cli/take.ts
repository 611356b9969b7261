import { Argument, type Command } from 'commander';
import type { Take } from '../../common/formats/take.ts';
import { type ColourMatrix, MATRICES } from '../../common/media-formats.ts';
import { parseAmount, parseWholes } from '../../common/numbers.ts';
import { formatRate, parseRate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { parseRepair, REPAIRS } from '../../common/repairs.ts';
import { CHECKLIST_HEADINGS, type Checklist, describeOrigin } from '../../common/review/index.ts';
import { counted } from '../../common/words.ts';
import type { AddedTake, NewTake } from '../lots/index.ts';
import { addApprovalCommands } from './approvals.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';
import { addTakeMending } from './mistakes.ts';

type TakeFlags = Omit<NewTake, 'name' | 'media' | 'cost' | 'timing' | 'origin' | 'parent'> &
  OutputFlags & { cost?: string[]; parent?: string | false };
type RetimeFlags = Pick<NewTake, 'note' | 'author'> & OutputFlags & { parent: string; holds: number[] };

interface ChecklistFlags extends OutputFlags {
  tick?: string[];
  untick?: string[];
}

export function addTakeCommands(program: Command): void {
  const take = program
    .command('take')
    .description('add, approve and remove takes: revisions of a shot, which never change');
  take
    .command('add <LOT> <NAME> <MEDIA>')
    .description(
      'copy a movie, a GIF, a folder or a zip of numbered images, an XDTS sheet or a shot.json into a lot as a take',
    )
    .option('--parent <NAME>', 'the take that this one revises (default: the newest)')
    .option('--no-parent', 'it revises no take')
    .option(
      '--action <TYPE>',
      `${Object.keys(REPAIRS).join(', ')} (default: as the drawings show)`,
      parseRepair,
    )
    .option('--note <TEXT>', 'what was changed')
    .option('--author <WHO>', "who made it (default: the system's user)")
    .option('--fps <RATE>', 'the rate of an image sequence or a sheet (default: 24)', parseRate)
    .option('--keys <FRAMES>', 'key frames, counted from 0, such as 0,8,16', parseWholes)
    .option('--cycle', 'it repeats beside anything longer')
    .option('--poses <FILE>', 'JSON with one pose for each frame')
    .option('--camera <FILE>', 'JSON with one [x, y] for each frame')
    .option('--cost <VALUE UNIT...>', 'what it cost to make, such as: 45 minutes')
    .option('--json', 'print JSON')
    .action(async (folder: string, name: string, media: string, flags: TakeFlags) => {
      const request = { ...flags, name, media, cost: flags.cost && parseCost(flags.cost) };
      const { addTake, openLot, usualParent } = await product();
      const lot = await openLot(folder);
      const parent = flags.parent === false ? undefined : (flags.parent ?? (await usualParent(lot, name)));
      report(flags, await withProgress((work) => addTake(lot, { ...request, parent }, work)));
    });
  take
    .command('retime <LOT> <NAME>')
    .description("add a take that shows another's drawings with new holds")
    .requiredOption('--parent <NAME>', 'the take to retime')
    .requiredOption(
      '--holds <FRAMES>',
      'one hold for every drawing, such as 2, or one for each, such as 3,2,2,1; 0 drops a drawing',
      parseWholes,
    )
    .option('--note <TEXT>', 'what was changed')
    .option('--author <WHO>', "who made it (default: the system's user)")
    .option('--json', 'print JSON')
    .action(async (folder: string, name: string, { json, holds, ...request }: RetimeFlags) => {
      const { openLot, retimeTake, timingForHolds } = await product();
      const lot = await openLot(folder);
      const added = await withProgress(async (work) => {
        const timing = await timingForHolds(lot, request.parent, holds, work);
        return retimeTake(lot, { ...request, name, timing }, work);
      });
      report({ json }, added);
    });
  take
    .command('matrix <LOT> <NAME>')
    .description('say how the colours of an HD movie without colour tags are to be read')
    .addArgument(new Argument('<MATRIX>').choices(Object.keys(MATRICES)))
    .option('--json', 'print JSON')
    .action(async (folder: string, name: string, matrix: ColourMatrix, flags: OutputFlags) => {
      const { openLot, saveMatrix } = await product();
      await saveMatrix(await openLot(folder), name, matrix);
      print(flags, { take: name, matrix }, [
        `"${name}" is now read as ${MATRICES[matrix]}. Rounds that are open keep what they show.`,
      ]);
    });
  addApprovalCommands(take);
  addTakeMending(take);
  addChecklistCommand(take);
}

function report(flags: OutputFlags, added: AddedTake): void {
  const { name, timing, media, cycle } = added.take;
  const length = counted(timing?.length ?? media.frames, 'frame');
  const facts = `"${name}": ${length} at ${formatRate(media.fps)} fps${cycle ? ', a cycle' : ''}.`;
  warn(added.warnings);
  print(flags, added, [added.created ? `Added ${facts}` : `The lot already has ${facts}`]);
}

function parseCost(words: string[]): Take['cost'] {
  const [value, unit, extra] = words;
  if (value && unit?.trim() && extra === undefined) return { value: parseAmount(value), unit: unit.trim() };
  throw new Refusal(
    `--cost takes a value and a unit, such as "--cost 45 minutes", not "${words.join(' ')}".`,
  );
}

function addChecklistCommand(take: Command): void {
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
