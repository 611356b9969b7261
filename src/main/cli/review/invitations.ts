// Links on the command line: giving them out, taking them back, and showing them as QR codes.
import type { Command } from 'commander';
import { renderUnicodeCompact } from 'uqr';
import type { InvitationView } from '../../../common/review/reach.ts';
import { counted } from '../../../common/words.ts';
import type { LinkRequest } from '../../review/seating/links.ts';
import { type OutputFlags, print, printable, product } from '../command.ts';

export type Link = InvitationView & { url: string };

interface RoundFlags extends OutputFlags {
  round?: string;
}

/** Black on white whatever the terminal's own colours, since some cameras read no other. */
const inked = (line: string): string => `\x1b[38;5;231;48;5;16m${line}\x1b[0m`;

export function addInvitationCommands(review: Command): void {
  review
    .command('invite <LOT>')
    .description('give the next free seat a single-use link, which works while the studio is shared')
    .option('--name <WHO>', "the critic's name, which their verdict must then give")
    .option('--seat <N>', 'this seat, or its link again if it has one')
    .option('--round <ID>', 'which round (default: the open one)')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: RoundFlags & LinkRequest) => {
      const { openLot, roundToEnd, inviteByLink, lastSharing } = await product();
      const { sharedUrl } = await import('../../server/sharing/address.ts');
      const lot = await openLot(folder);
      const invitation = await inviteByLink(lot, flags.round ?? (await roundToEnd(lot)), flags);
      const link = { ...invitation, url: sharedUrl(await lastSharing()) + invitation.path };
      if (!flags.json) printLink(link, lot.item.title);
      print(flags, link, ['It works while the studio is shared: sweatbox serve DIR --share']);
    });

  review
    .command('revoke <LOT> <SEAT>')
    .description("refuse a seat's link or packet from now on; SEAT is its number, or an invitation's id")
    .option('--round <ID>', 'which round (default: the open one)')
    .option('--json', 'print JSON')
    .action(async (folder: string, seat: string, flags: RoundFlags) => {
      const { openLot, roundToEnd, revokeIn } = await product();
      const lot = await openLot(folder);
      const invitation = await revokeIn(lot, flags.round ?? (await roundToEnd(lot)), seat);
      const freed = counted(invitation.places.length - invitation.answered, 'seat is', 'seats are');
      print(flags, invitation, [`Invitation ${invitation.id} is revoked, and ${freed} free again.`]);
    });
}

export function printLink(link: Link, lotTitle: string): void {
  const [first, ...rest] = link.places;
  const holds =
    rest.length > 0
      ? counted(link.places.length, 'shot')
      : `${lotTitle}, round ${first?.round}, seat ${first?.seat.slice(1)}`;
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
