import type { Command } from 'commander';
import { type ApprovalView, type CutTake, DECISION_WORDS, describeStanding } from '../../common/cut.ts';
import type { ApprovalDecision } from '../../common/formats/approval.ts';
import type { TakeView } from '../../common/lot.ts';
import { type OutputFlags, print, product, withProgress } from './command.ts';

type DecisionFlags = OutputFlags & { by: string; remark?: string };

const COMMANDS: [name: string, ApprovalDecision, description: string][] = [
  ['approve', 'approved', 'approve a take in your own name, which puts it in the cut'],
  ['ask-changes', 'changes_asked', 'ask for changes to a take'],
  ['withdraw', 'withdrawn', 'take back your approval of a take, or your request for changes'],
];

export function addApprovalCommands(take: Command): void {
  for (const [command, decision, description] of COMMANDS) {
    take
      .command(`${command} <LOT> <NAME>`)
      .description(description)
      .requiredOption('--by <WHO>', 'whose decision it is')
      .option('--remark <TEXT>', 'a few words to keep with it')
      .option('--json', 'print JSON')
      .action(async (folder: string, name: string, { json, by, remark }: DecisionFlags) => {
        const { decideTake, inspectLot, openLot, viewLot } = await product();
        const lot = await openLot(folder);
        const decided = await withProgress((work) =>
          decideTake(lot, { take: name, decision, by, remark }, work),
        );
        const { cut } = await viewLot(await inspectLot(lot.path));
        print({ json }, { ...decided, cut }, [
          `"${decided.take}": ${describeStanding(decided)}${decided.recorded ? '' : ', as it was'}.`,
          describeCutTake(cut),
        ]);
      });
  }

  take
    .command('list <LOT>')
    .description('list the takes, how each stands, and which is in the cut')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: OutputFlags) => {
      const { inspectLot, openLot, viewLot } = await product();
      const { takes, cut, approvals } = await viewLot(await inspectLot((await openLot(folder)).path));
      const listed = takes.map(({ name, label = null, parent, standing }) => ({
        name,
        label,
        parent,
        ...standing,
      }));
      print(flags, { takes: listed, cut, approvals }, [
        ...takes.flatMap((each) => describeTake(each, approvals)),
        describeCutTake(cut),
      ]);
    });
}

export function describeCutTake(cut: CutTake): string {
  if (cut.take !== null) return `In the cut: "${cut.take}" (${describeStanding(cut)}).`;
  return cut.state === 'in_round'
    ? 'No take is in the cut while critics are judging it blind.'
    : 'The lot has no take yet.';
}

function describeTake({ name, label, standing }: TakeView, approvals: ApprovalView[]): string[] {
  return [
    `${name}${label ? ` (${label})` : ''}: ${describeStanding(standing)}`,
    ...approvals
      .filter(({ take }) => take === name)
      .map(
        ({ at, decision, by, remark }) =>
          `  ${at.slice(0, 10)}  ${DECISION_WORDS[decision]} by ${by}${remark ? `: ${remark}` : ''}`,
      ),
  ];
}
