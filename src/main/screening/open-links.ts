import { dirname } from 'node:path';
import type { InvitationView } from '../../common/review/index.ts';
import { findLots } from '../catalog/index.ts';
import { type Lot, lotAt } from '../lots/index.ts';
import { allRoundStatuses, roundAllows } from '../rounds/index.ts';
import { inviteAllByLink } from '../seats/index.ts';
import { userMessage } from '../system/index.ts';
import { attemptEach } from './attempts.ts';
import { readScreening, type ScreeningAddress, screeningNames } from './record.ts';
import { inviteAudience } from './seating.ts';
import { viewScreening } from './view.ts';

export interface OpenLinks {
  links: { lot: Lot; invitation: InvitationView }[];
  /** Lots that could not be read. The others are shared all the same. */
  problems: string[];
}

/** A link for every seat in a folder that waits for a critic. One that holds several seats comes once. */
export async function linksToOpenSeats(folder: string): Promise<OpenLinks> {
  const links = new Map<string, OpenLinks['links'][number]>();
  const paths = await findLots(folder);
  const problems = await inviteToScreenings([folder, ...paths.map(dirname)]);
  for (const path of paths) {
    try {
      const lot = await lotAt(path);
      if (lot) for (const invitation of await linksOf(lot)) links.set(invitation.id, { lot, invitation });
    } catch (error) {
      const message = userMessage(error);
      if (message === null) throw error;
      problems.push(message);
    }
  }
  return { links: [...links.values()], problems };
}

/** Gives a link to everyone who still needs one in these folders' open screenings, and resolves to any problems. */
async function inviteToScreenings(folders: string[]): Promise<string[]> {
  const addresses: ScreeningAddress[] = [];
  for (const folder of new Set(folders))
    for (const name of await screeningNames(folder)) addresses.push({ folder, name });
  const invite = async (address: ScreeningAddress): Promise<void> => {
    if ((await viewScreening(address)).state === 'open')
      await inviteAudience(await readScreening(address), 'link', {});
  };
  return (await attemptEach(addresses, 'Making the links', invite, {})).flatMap(
    ({ problem }) => problem ?? [],
  );
}

async function linksOf(lot: Lot): Promise<InvitationView[]> {
  const links: InvitationView[] = [];
  for (const { round, state, sealed_here } of await allRoundStatuses(lot)) {
    if (roundAllows(state, 'answer') && sealed_here) links.push(...(await inviteAllByLink(lot, round)));
  }
  return links;
}
