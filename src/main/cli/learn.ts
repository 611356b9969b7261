import { type Command, Option } from 'commander';
import type { DataCard } from '../../common/formats/data-card.ts';
import type { Move, Replay } from '../../common/formats/improvement.ts';
import {
  DEFAULT_SPLIT,
  describeCritics,
  describeDrift,
  describeEvidence,
  describeMetrics,
  describeSplit,
  describeTally,
  type ImprovementView,
  NOT_SAVED,
  NOTHING_RECURS,
  REASON_WORDS,
  SETS,
  STAGE_WORDS,
  type Survey,
} from '../../common/learn/index.ts';
import { parseAmount } from '../../common/numbers.ts';
import { STATUS_WORDS } from '../../common/review/index.ts';
import { counted } from '../../common/words.ts';
import { EXIT_FAULT, type OutputFlags, print, product, warn, withProgress } from './command.ts';

type ImproveFlags = OutputFlags & Partial<Record<keyof typeof ACTIONS | 'by' | 'note', string>>;

const ACTIONS = {
  show: "show a candidate's evidence, diff and replay",
  evaluate: 'replay history as if it had been policy',
  submit: 'put an evaluated candidate up for review',
  promote: 'apply a reviewed candidate to sweatbox.json',
  reject: 'turn a candidate down',
};

const MOVE_FLAGS = {
  evaluating: 'evaluate',
  'review-required': 'submit',
  promoted: 'promote',
  rejected: 'reject',
} as const;

export type SplitFlags = OutputFlags & { seed?: string; heldOut?: number };

export function addImproveCommand(program: Command): void {
  const command = program
    .command('improve <DIR>')
    .description('propose changes of policy for faults that keep coming back in a folder of lots');
  for (const [name, description] of Object.entries(ACTIONS)) {
    const others = Object.keys(ACTIONS).filter((other) => other !== name);
    command.addOption(new Option(`--${name} <ID>`, description).conflicts(others));
  }
  command
    .option('--by <WHO>', "who is moving it on (default: the system's user)")
    .option('--note <TEXT>', 'why')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: ImproveFlags) => {
      const { byId, improve } = await import('../learn/index.ts');
      const { systemUser } = await import('../lots/index.ts');
      const [move] = Object.entries(MOVE_FLAGS).flatMap(([to, flag]) => {
        const { [flag]: id, by = systemUser(), note } = flags;
        return id === undefined ? [] : { id, to: to as Move['to'], by, note };
      });
      const survey = await withProgress((work) => improve(folder, move, work));
      const faulty = survey.left_out.filter(({ kind }) => kind === 'faulty');
      warn([
        ...faulty.map(({ lot, reason }) => `${lot} was left out. ${reason}`),
        ...(survey.is_saved ? [] : [NOT_SAVED]),
      ]);
      const id = move?.id ?? flags.show;
      if (id === undefined) {
        print(flags, survey, describeSurvey(survey));
        if (faulty.length > 0) process.exitCode = EXIT_FAULT;
        return;
      }
      const one = byId(survey.improvements, id, ({ candidate }) => candidate.id);
      print(flags, one, describeImprovement(one));
    });
}

/** Improvement candidates, for a person at a terminal. */
function describeSurvey(survey: Survey): string[] {
  const synthetic = survey.left_out.filter(({ kind }) => kind === 'synthetic').length;
  return [
    describeEvidence(survey),
    ...(synthetic > 0 ? [`Left out what is synthetic, in ${counted(synthetic, 'lot')}.`] : []),
    ...survey.improvements.flatMap((each) => ['', ...inBrief(each)]),
    '',
    survey.improvements.length === 0
      ? NOTHING_RECURS
      : 'Next: --show ID for the evidence and the diff, or --evaluate ID to replay history.',
  ];
}

function describeImprovement(view: ImprovementView): string[] {
  const { candidate, evidence, diff, replay, moves, next } = view;
  return [
    ...inBrief(view),
    `  Once promoted: ${candidate.declaredOutcome}`,
    `  Measure: ${candidate.measure}`,
    '',
    'Evidence:',
    ...evidence.map(
      ({ lot, revision, entry, note }) =>
        `  ${entry.slice(0, 12)}  ${lot}, "${revision}"${note && `: ${note}`}`,
    ),
    '',
    `${candidate.proposedDiffPath}:`,
    diff.replaceAll('\r', '').replaceAll('\t', '  '),
    ...(replay ? [...describeReplay(replay), ''] : []),
    ...moves.map(({ to, by, at, note }) => `${at}  ${STAGE_WORDS[to]}, by ${by}${note ? `: ${note}` : ''}`),
    ...next.slice(0, 1).map((to) => `Next: --${MOVE_FLAGS[to]} ${candidate.id}`),
  ];
}

function inBrief(view: ImprovementView): string[] {
  const { candidate, title, cautions } = view;
  const metrics = describeMetrics(view).map(([label, value]) => `${label}: ${value}.`);
  const notes = [...cautions, describeDrift(view) ?? []].flat().map((note) => `Note: ${note}`);
  return [
    `${candidate.id} (${candidate.status})`,
    ...[title, candidate.summary, metrics.slice(1).join(' '), ...notes].map((line) => `  ${line}`),
  ];
}

function describeReplay({ headline, entries, touched, rows, unknowns }: Replay): string[] {
  return [
    `Replay of ${counted(entries, 'entry', 'entries')}: ${headline}`,
    ...rows.map(({ lot, revision, before, after, effect }) => {
      const decision =
        before === after
          ? `still ${STATUS_WORDS[after]}`
          : `${STATUS_WORDS[before]} becomes ${STATUS_WORDS[after]}`;
      return `  ${lot}, "${revision}": ${decision.toLowerCase()}. ${effect}`;
    }),
    ...(touched > rows.length ? [`  And ${touched - rows.length} more.`] : []),
    'What a replay cannot know:',
    ...unknowns.map((line) => `  ${line}`),
  ];
}

export function addPairsCommand(program: Command): void {
  withSplitFlags(program.command('pairs <DIR>'))
    .description('export episodes, preference pairs and a warm-start set, with a data card')
    .option('-o, --output <OUT>', 'the folder to write; without it, only say what would be exported')
    .action(pairs);
}

export function withSplitFlags(command: Command): Command {
  return command
    .option('--seed <SEED>', `chooses what is held out (default: ${DEFAULT_SPLIT.seed})`)
    .option('--held-out <PERCENT>', `of the episodes (default: ${DEFAULT_SPLIT.heldOutPercent})`, (text) =>
      parseAmount(text.replace(/%\s*$/, '')),
    )
    .option('--json', 'print JSON');
}

async function pairs(folder: string, flags: SplitFlags & { output?: string }): Promise<void> {
  const { exportPairs, previewPairs } = await product();
  const { output, seed, heldOut: heldOutPercent } = flags;
  const choice = { seed, heldOutPercent };
  const card = await withProgress((work) =>
    output ? exportPairs(folder, output, choice, work) : previewPairs(folder, choice, work),
  );
  warn(card.warnings);
  print(flags, card, [
    ...cardLines(card),
    output ? `Wrote ${output}` : 'Nothing was written. Add -o OUT to export.',
  ]);
  if (card.faults.length > 0) process.exitCode = EXIT_FAULT;
}

function cardLines(card: DataCard): string[] {
  return [
    ...SETS.flatMap((set) => [
      `${set.title}: ${describeTally(set, card[set.id])}`,
      ...(set.id === 'pairs'
        ? Object.entries(card.critics).map((each) => `  ${describeCritics(...each)}`)
        : []),
      ...card[set.id].left_out.map(({ reason, count }) => `  ${count} left out: ${REASON_WORDS[reason]}`),
    ]),
    describeSplit(card),
    ...card.faults.map(({ lot, message }) => `Fault in ${lot}: ${message}`),
  ];
}
