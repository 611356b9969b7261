import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { describeImported } from '../../../common/review/packets.ts';
import type { ReturnedFile } from '../../review/packets/returned.ts';
import { EXIT_FAULT, type OutputFlags, print, product, warn, withProgress } from '../command.ts';

interface ImportFlags extends OutputFlags {
  round?: string;
}

interface PacketFlags extends ImportFlags {
  output: string;
  model?: string;
  seat?: string;
}

export function addPacketCommands(review: Command): void {
  review
    .command('packet <LOT>')
    .description("save a seat's review as one HTML file, or as a folder for a model")
    .requiredOption('-o, --output <FILE.html|DIR>', 'what to write; the same name again is for the same seat')
    .option('--model <NAME>', "mark its verdict as this model's")
    .option('--round <ID>', 'which round (default: the open one)')
    .option('--seat <ID>', 'which seat (default: the next free one)')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: PacketFlags) => {
      const { openLot, roundToEnd, writeSeatPacket } = await product();
      const lot = await openLot(folder);
      const round = flags.round ?? (await roundToEnd(lot));
      const packet = await withProgress((work) => writeSeatPacket(lot, { ...flags, round }, work));
      warn(packet.warnings);
      print(flags, packet, [
        `Wrote the packet for seat ${packet.seat} of round ${round} to ${packet.path}`,
        'Give it to one critic, and take their answer back with "sweatbox review import".',
      ]);
    });

  review
    .command('import <LOT_OR_DIR> <FILE...>')
    .description('take back the verdicts of packets; "-" reads pasted text from standard input')
    .option('--round <ID>', "take this round's verdicts only")
    .option('--json', 'print JSON')
    .action(async (folder: string, paths: string[], flags: ImportFlags) => {
      const { importVerdicts, lotOfRoundIn } = await product();
      const lotOfRound = await lotOfRoundIn(folder, flags.round);
      const files: ReturnedFile[] = [];
      for (const path of paths) files.push(...(await readReturned(path)));
      const imported = await withProgress((work) => importVerdicts(files, lotOfRound, work));
      print(flags, imported, [
        ...imported.verdicts.map(describeImported),
        ...imported.refused.map(({ file, error }) => `Refused: ${file}: ${error}`),
      ]);
      if (imported.refused.length > 0) process.exitCode = EXIT_FAULT;
    });
}

async function readReturned(path: string): Promise<ReturnedFile[]> {
  if (path !== '-') return (await product()).returnedAt(path);
  if (process.stdin.isTTY)
    console.error('Paste the text, then press Enter and Ctrl-D (on Windows, Ctrl-Z and Enter).');
  return [{ name: 'The pasted text', bytes: await buffer(process.stdin) }];
}
