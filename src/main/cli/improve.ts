import { type Command, Option } from 'commander';
import type { Move } from '../../common/formats/improvement.ts';
import { NOT_SAVED } from '../../common/learn/improve.ts';
import { EXIT_FAULT, type OutputFlags, print, warn, withProgress } from './command.ts';
import { describeImprovement, describeSurvey, MOVE_FLAGS } from './text/improve.ts';

type ImproveFlags = OutputFlags & Partial<Record<keyof typeof ACTIONS | 'by' | 'note', string>>;

const ACTIONS = {
  show: "show a candidate's evidence, diff and replay",
  evaluate: 'replay history as if it had been policy',
  submit: 'put an evaluated candidate up for review',
  promote: 'apply a reviewed candidate to sweatbox.json',
  reject: 'turn a candidate down',
};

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
      const { byId, improve } = await import('../learn/improve/index.ts');
      const { systemUser } = await import('../lots/settings.ts');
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
