import type { Command } from 'commander';
import { parseTests } from '../../common/measure/registry.ts';
import type { TestRequest } from '../catalog/test-lots.ts';
import { EXIT_FAULT, type OutputFlags, print, product, warn, withProgress } from './command.ts';
import { describeTests } from './text/tests.ts';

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
