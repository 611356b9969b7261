import type { Command } from 'commander';
import { counted } from '../../common/words.ts';
import type { DeliveryRequest } from '../exchange/index.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';

export function addDeliverCommand(film: Command): void {
  film
    .command('deliver <DIR>')
    .description('write a folder with the takes in the cut, a movie, a timeline and the notes')
    .requiredOption('-o, --output <OUT>', 'the folder to write')
    .option('--burn-in', 'write the shot, take and frame on each frame of the movie')
    .option('--semicolons', 'for a spreadsheet that writes a half as 0,5')
    .option('--json', 'print JSON')
    .action(deliver);
}

async function deliver(
  folder: string,
  flags: OutputFlags & DeliveryRequest & { output: string },
): Promise<void> {
  const { deliverFilm } = await product();
  const delivery = await withProgress((work) => deliverFilm(folder, flags.output, flags, work));
  const { shots, frames, path, warnings } = delivery;
  warn(warnings);
  print(flags, delivery, [
    `Delivered ${counted(shots.length, 'shot')} and ${counted(frames, 'frame')} to ${path}`,
  ]);
}
