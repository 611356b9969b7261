import type { Command } from 'commander';
import { counted } from '../../common/words.ts';
import type { TracedFile } from '../measure/trace/trace-files.ts';
import { EXIT_FAULT, type OutputFlags, print, withProgress } from './command.ts';

export function addTraceCommand(program: Command): void {
  program
    .command('trace')
    .description('turn line art into strokes, and say how much of its ink they keep')
    .argument('<IMAGE...>', 'images, folders of numbered images, or movies')
    .option('--json', 'print JSON, with the strokes')
    .action(async (paths: string[], flags: OutputFlags) => {
      const { traceFiles } = await import('../measure/trace/trace-files.ts');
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
