// Giving out seats by link or by packet, and taking packets back.

import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { renderUnicodeCompact } from 'uqr';
import { describeImported, type InvitationView, roundOrRanking } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import type { Lot } from '../../lots/index.ts';
import type { ReturnedFile } from '../../packets/index.ts';
import type { LinkRequest } from '../../seats/index.ts';
import { EXIT_FAULT, type OutputFlags, print, printable, product, warn, withProgress } from '../command.ts';

export type PrintedLink = InvitationView & { url: string };

export interface RoundFlags extends OutputFlags {
  round?: string;
  ranking?: string;
}

/** Black on white whatever the terminal's own colours, since some cameras read no other. */
const inked = (line: string): string => `\x1b[38;5;231;48;5;16m${line}\x1b[0m`;

interface PacketFlags extends RoundFlags {
  output: string;
  model?: string;
  seat?: string;
}

/** Critics are seated in a ranking just as in a round. */
type Seated = 'round' | 'ranking';

export async function seatedId(
  noun: Seated,
  lot: Lot,
  flags: Partial<Record<Seated, string>>,
): Promise<string> {
  const { roundToEnd, latestRanking } = await product();
  return flags[noun] ?? (noun === 'round' ? roundToEnd(lot) : latestRanking(lot, 'open'));
}

export function addInvitationCommands(group: Command, noun: Seated = 'round'): void {
  group
    .command('invite <LOT>')
    .description('give the next free seat a single-use link, which works while the studio is shared')
    .option('--name <WHO>', "the critic's name, which their verdict must then give")
    .option('--seat <N>', 'this seat, or its link again if it has one')
    .option(`--${noun} <ID>`, `which ${noun} (default: the open one)`)
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: RoundFlags & LinkRequest) => {
      const { openLot, inviteByLink, lastSharing } = await product();
      const { sharedUrl } = await import('../../server/index.ts');
      const lot = await openLot(folder);
      const invitation = await inviteByLink(lot, await seatedId(noun, lot, flags), flags);
      const link = { ...invitation, url: sharedUrl(await lastSharing()) + invitation.path };
      if (!flags.json) printLink(link, lot.item.title);
      print(flags, link, ['It works while the studio is shared: sweatbox serve DIR --share']);
    });

  group
    .command('revoke <LOT> <SEAT>')
    .description("refuse a seat's link or packet from now on; SEAT is its number, or an invitation's id")
    .option(`--${noun} <ID>`, `which ${noun} (default: the open one)`)
    .option('--json', 'print JSON')
    .action(async (folder: string, seat: string, flags: RoundFlags) => {
      const { openLot, revokeIn, isFree } = await product();
      const lot = await openLot(folder);
      const invitation = await revokeIn(lot, await seatedId(noun, lot, flags), seat);
      const { id, places, answered } = invitation;
      const freed = `${counted(places.length - answered, 'seat is', 'seats are')} free again`;
      const isKept = noun === 'ranking' && places[0] && !(await isFree(places[0]));
      const kept =
        'its answers still count. The seat stays with that critic: to let them go on, invite with --seat';
      print(flags, invitation, [`Invitation ${id} is revoked, and ${isKept ? kept : freed}.`]);
    });
}

export function printLink(link: PrintedLink, lotTitle: string): void {
  const [first, ...rest] = link.places;
  const holds =
    rest.length > 0
      ? counted(link.places.length, 'shot')
      : `${lotTitle}, ${roundOrRanking(first?.round ?? '')} ${first?.round}, seat ${first?.seat.slice(1)}`;
  const code = renderUnicodeCompact(link.url, { border: 2 }).split('\n');
  console.log(printable(`\n${holds}${link.name ? `, for ${link.name}` : ''} (${link.state})\n${link.url}`));
  console.log((process.stdout.isTTY ? code.map(inked) : code).join('\n'));
}

export function describeInvitations(round: string, invitations: InvitationView[]): string[] {
  return invitations.map(({ id, via, name, places, state }) => {
    const seat = places.find((place) => place.round === round)?.seat;
    return `Invitation ${id} to ${seat}${name ? ` for ${name}` : ''}, by ${via}: ${state}`;
  });
}

export function addPacketCommands(group: Command, noun: Seated = 'round'): void {
  group
    .command('packet <LOT>')
    .description("save a seat's review as one HTML file, or as a folder for a model")
    .requiredOption('-o, --output <FILE.html|DIR>', 'what to write; the same name again is for the same seat')
    .option('--model <NAME>', "mark its verdict as this model's")
    .option(`--${noun} <ID>`, `which ${noun} (default: the open one)`)
    .option('--seat <ID>', 'which seat (default: the next free one)')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: PacketFlags) => {
      const { openLot, writeSeatPacket } = await product();
      const lot = await openLot(folder);
      const round = await seatedId(noun, lot, flags);
      const packet = await withProgress((work) => writeSeatPacket(lot, { ...flags, round }, work));
      warn(packet.warnings);
      print(flags, packet, [
        `Wrote the packet for seat ${packet.seat} of ${noun} ${round} to ${packet.path}`,
        `Give it to one critic, and take their answer back with "sweatbox ${group.name()} import".`,
      ]);
    });

  group
    .command('import <LOT_OR_DIR> <FILE...>')
    .description('take back the verdicts of packets; "-" reads pasted text from standard input')
    .option(`--${noun} <ID>`, `take this ${noun}'s verdicts only`)
    .option('--json', 'print JSON')
    .action(async (folder: string, paths: string[], flags: RoundFlags) => {
      const { importVerdicts, lotOfRoundIn } = await product();
      const lotOfRound = await lotOfRoundIn(folder, flags[noun]);
      const files: ReturnedFile[] = [];
      for (const path of paths) files.push(...(await readReturned(path)));
      const imported = await withProgress((work) => importVerdicts(files, lotOfRound, work));
      print(flags, imported, [
        ...imported.verdicts.map((each) => `${each.verdict}: ${describeImported(each)}`),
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
