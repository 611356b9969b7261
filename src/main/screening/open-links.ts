import { dirname } from 'node:path';
import type { InvitationView } from '../../common/review/reach.ts';
import { findLots } from '../catalog/find-lots.ts';
import { type Lot, lotAt } from '../lots/lot.ts';
import { inviteAllByLink, waitingLinks } from '../review/seating/links.ts';
import { allRoundStatuses } from '../review/status.ts';
import { userMessage } from '../system/errors.ts';
import { inviteToScreenings } from './share.ts';

export interface OpenLinks {
  links: { lot: Lot; invitation: InvitationView }[];
  /** Lots that could not be read. The others are shared all the same. */
  problems: string[];
}

/** A link for every seat in a folder that waits for a critic. One that holds several seats comes once. */
export async function linksToOpenSeats(folder: string): Promise<OpenLinks> {
  const links = new Map<string, OpenLinks['links'][number]>();
  const paths = await findLots(folder);
  const { rounds: screened, problems } = await inviteToScreenings([folder, ...paths.map(dirname)]);
  for (const path of paths) {
    try {
      const lot = await lotAt(path);
      if (lot)
        for (const invitation of await linksOf(lot, screened)) links.set(invitation.id, { lot, invitation });
    } catch (error) {
      const message = userMessage(error);
      if (message === null) throw error;
      problems.push(message);
    }
  }
  return { links: [...links.values()], problems };
}

async function linksOf(lot: Lot, screened: Set<string>): Promise<InvitationView[]> {
  const links: InvitationView[] = [];
  for (const { round, state, sealed_here } of await allRoundStatuses(lot)) {
    if (state !== 'open' || !sealed_here) continue;
    links.push(...(await (screened.has(round) ? waitingLinks(round) : inviteAllByLink(lot, round))));
  }
  return links;
}
