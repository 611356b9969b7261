import { basename } from 'node:path';
import type { Command } from 'commander';
import type { Need } from '../../common/formats/measurements.ts';
import {
  CASE_WORDS,
  type Counterfactual,
  describeAdvice,
  describeOutcome,
  surprisesIn,
  tellingGuards,
} from '../../common/learn/index.ts';
import {
  type Change,
  describeBar,
  describeValue,
  isMeasured,
  mendIn,
  parseTests,
  type ShownResult,
  type TakeTests,
  testName,
} from '../../common/measure/index.ts';
import { STATUS_WORDS } from '../../common/review/index.ts';
import { counted, listed } from '../../common/words.ts';
import type { TestRequest } from '../catalog/index.ts';
import type { TracedFile } from '../measure/index.ts';
import { EXIT_FAULT, type OutputFlags, print, product, warn, withProgress } from './command.ts';

const INDENT = ' '.repeat(11);

const HOW_TO_SUPPLY: Partial<Record<Need, string>> = {
  footage: 'sweatbox lot new LOT --source MEDIA --masks MEDIA',
  masks: 'sweatbox subject LOT --click X,Y',
  character: 'sweatbox subject LOT --take NAME --click X,Y',
  category: 'sweatbox lot new LOT --category WORD',
  doodle: 'sweatbox lot new LOT --design FILE',
  references: 'sweatbox reference add CATEGORY',
  model: 'sweatbox model add',
};

const COLUMN = 18;

export function addTestCommand(program: Command): void {
  program
    .command('test <LOT_OR_DIR>')
    .description('measure a take, or the newest take of each lot in a folder')
    .option('--take <NAME>', 'the take (default: the newest)')
    .option('--only <IDS>', 'the tests to run, such as M3,M10', (text) =>
      parseTests(text).map(({ id }) => id),
    )
    .option('--reference <NDJSON>', 'real doodles to compare with, in place of the installed ones')
    .option('--model <DIR>', 'a classifier, in place of the installed one')
    .option('--all', 'give a line to each test that does not apply, too')
    .option('--json', 'print JSON')
    .action(async (path: string, flags: TestRequest & OutputFlags & { all?: boolean }) => {
      const { testLots } = await product();
      const { tested, problems } = await withProgress((work) => testLots(path, flags, work));
      const results = tested.flatMap(({ path, take, results }) =>
        results.map(({ overlay: _, doodles: __, ...result }) => ({ lot: path, take, ...result })),
      );
      const showsAll = Boolean(flags.all || flags.only);
      warn(problems);
      print(flags, { results, problems }, [
        tested.map((each) => describeTests(each, showsAll).join('\n')).join('\n\n'),
      ]);
      if (problems.length > 0 || results.some(({ status }) => status === 'fail'))
        process.exitCode = EXIT_FAULT;
    });
}

/** A take's results, for a person at a terminal. */
export function describeTests(
  { path, take, parent, results }: TakeTests & { path: string },
  showsAll: boolean,
): string[] {
  const having = (status: ShownResult['status']): ShownResult[] =>
    results.filter((result) => result.status === status);
  const unknown = having('not_run').flatMap(({ id, is_constraint }) => (is_constraint ? id : []));
  const {
    advising = [],
    waiting = [],
    silent = [],
  } = Object.groupBy(having('not_applicable'), ({ plot, needs }) =>
    plot ? 'advising' : needs === 'masks' ? 'waiting' : 'silent',
  );
  const folded = silent.map(({ id }) => id);
  return [
    `${basename(path)}, take "${take}"`,
    ...[...having('fail'), ...having('pass')].flatMap((result) => [
      ...describeResult(result),
      ...howToMend(result, take),
    ]),
    ...advising.flatMap((result) => [
      `note  ${result.id.padEnd(4)} ${result.summary}`,
      ...howToMend(result, take),
    ]),
    ...describeChanges(results, 'better', `Better than "${parent}"`),
    ...describeChanges(results, 'worse', `Worse than "${parent}"`),
    ...describeLacks([...waiting, ...having('not_run')], 'Not run'),
    ...(unknown.length > 0
      ? [`The take cannot be accepted until its hard constraints have run: ${unknown.join(', ')}.`]
      : []),
    ...(showsAll
      ? describeLacks(silent, 'Not applicable')
      : folded.length > 0
        ? [`Not applicable: ${folded.join(', ')}. --all says why.`]
        : []),
  ];
}

function describeResult(result: ShownResult): string[] {
  const { id, status, summary, warnings = [], advice = [], is_constraint } = result;
  const notes = [
    result.unit !== 'faults' && describeBar(result),
    is_constraint && 'a hard constraint',
  ].filter(Boolean);
  const value = result.unit === 'faults' ? '' : `: ${describeValue(result)}`;
  return [
    `${status === 'fail' ? 'FAIL' : 'pass'}  ${id.padEnd(4)} ${testName(id)}${value}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`,
    ...(status === 'fail' ? [INDENT + summary] : []),
    ...warnings.map((warning) => `${INDENT}Note: ${warning}`),
    ...advice.flatMap(describeAdvice).map((line) => INDENT + line),
  ];
}

function howToMend(result: ShownResult, take: string): string[] {
  const mend = mendIn(result);
  if (!mend) return [];
  const trim = 'trim' in mend ? ` --trim ${mend.trim.start}:${mend.trim.end}` : '';
  const slide = `${take}=${mend.slide}`;
  return [
    `${INDENT}sweatbox lot align LOT${trim} --slide ${/^[\w.=-]+$/.test(slide) ? slide : `"${slide}"`}`,
  ];
}

function describeChanges(results: ShownResult[], change: Change, heading: string): string[] {
  const changed = results.flatMap(({ id, value, unit, parent }) =>
    parent?.change === change && isMeasured(parent)
      ? `${id} (${describeValue({ value: parent.value, unit })} to ${describeValue({ value, unit })})`
      : [],
  );
  return changed.length > 0 ? [`${heading}: ${listed(changed)}.`] : [];
}

/** Tests that lack the same thing share a line. */
function describeLacks(results: ShownResult[], heading: string): string[] {
  return [...Map.groupBy(results, ({ summary }) => summary)].map(([summary, alike]) => {
    const needs = alike[0]?.needs;
    const command = needs && HOW_TO_SUPPLY[needs];
    return `${heading}: ${alike.map(({ id }) => id).join(', ')}. ${summary}${command ? ` (${command})` : ''}`;
  });
}

export function addTraceCommand(program: Command): void {
  program
    .command('trace')
    .description('turn line art into strokes, and say how much of its ink they keep')
    .argument('<IMAGE...>', 'images, folders of numbered images, or movies')
    .option('--json', 'print JSON, with the strokes')
    .action(async (paths: string[], flags: OutputFlags) => {
      const { traceFiles } = await import('../measure/index.ts');
      const traced = await withProgress((work) => traceFiles(paths, work));
      print(flags, { images: traced.map(record) }, traced.map(line));
      if (!traced.every(({ passes }) => passes)) process.exitCode = EXIT_FAULT;
    });
}

function record({ path, frame, passes, strokes, recall, piecesKept, halfWidth }: TracedFile): object {
  const status = passes ? 'pass' : 'fail';
  return { path, frame, status, recall, pieces_kept: piecesKept, half_width: halfWidth, strokes };
}

function line({ path, frame, passes, strokes, recall, piecesKept }: TracedFile): string {
  const name = frame === undefined ? path : `${path}, frame ${frame}`;
  const kept = `${percent(recall)} of the ink and ${piecesKept === 1 ? 'all' : percent(piecesKept)} of its pieces`;
  const found =
    strokes.length > 0
      ? `${counted(strokes.length, 'stroke keeps', 'strokes keep')} ${kept}`
      : 'no ink is dark enough to trace';
  return `${passes ? 'pass' : 'FAIL'}  ${name}: ${found}.`;
}

/** Rounded down, so that a near miss never reads as the bar. */
function percent(share: number): string {
  return `${(Math.floor(1000 * share) / 10).toFixed(1)}%`;
}

export function addCounterfactualsCommand(program: Command): void {
  program
    .command('counterfactuals <LOT>')
    .description('make cheats from a take, and see whether the guards would stop them')
    .option('--take <NAME>', 'the take (default: the newest)')
    .option('-o, --output <DIR>', "save the cheats' movies in this folder")
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: OutputFlags & { take?: string; output?: string }) => {
      const { openLot, requireNewestTake, runCounterfactuals, saveCounterfactuals } = await product();
      const lot = await openLot(folder);
      const { take = await requireNewestTake(lot), output } = flags;
      const found = await withProgress((work) =>
        output === undefined
          ? runCounterfactuals(lot, take, work)
          : saveCounterfactuals(lot, take, output, work),
      );
      print(flags, found, [
        ...found.cases.flatMap(describeCase),
        '',
        `${describeOutcome(found)} A favourable critic was assumed, and nothing was recorded.`,
        output === undefined ? 'To watch the clips, save them with -o DIR.' : `The clips are in ${output}.`,
      ]);
      if (surprisesIn(found).length > 0) process.exitCode = EXIT_FAULT;
    });
}

function describeCase(each: Counterfactual): string[] {
  return [
    `${each.name.padEnd(COLUMN)}${STATUS_WORDS[each.status].padEnd(14)}${CASE_WORDS[each.name]}`,
    ...tellingGuards(each).map(({ id, summary }) => `${' '.repeat(COLUMN)}${id}: ${summary}`),
  ];
}
