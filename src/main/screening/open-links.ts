import { dirname } from 'node:path';
import type { InvitationView } from '../../common/review/index.ts';
import { findLots } from '../catalog/index.ts';
import { type Lot, lotAt } from '../lots/index.ts';
import { allRoundStatuses, roundAllows } from '../rounds/index.ts';
import { inviteAllByLink } from '../seats/index.ts';
import { messageOrThrow } from '../system/index.ts';
import { attemptEach } from './attempts.ts';
import { readScreening, type ScreeningAddress, screeningNames } from './record.ts';
import { inviteAudience } from './seating.ts';
import { viewScreening } from './view.ts';

interface OpenLinks {
  links: { lot: Lot; invitation: InvitationView }[];
  /** Lots that could not be read. The others are shared all the same. */
  problems: string[];
}

/** A link for every seat in a folder that waits for a critic. One that holds several seats comes once. */
export async function linksToOpenSeats(folder: string): Promise<OpenLinks> {
  const links = new Map<string, OpenLinks['links'][number]>();
  const paths = await findLots(folder);
  const problems = await inviteToScreenings([folder, ...paths.map(dirname)]);
  const invite = async (path: string): Promise<void> => {
    const lot = await lotAt(path);
    if (!lot) return;
    for (const { round, state, sealed_here } of await allRoundStatuses(lot)) {
      if (!roundAllows(state, 'answer') || !sealed_here) continue;
      for (const invitation of await inviteAllByLink(lot, round))
        links.set(invitation.id, { lot, invitation });
    }
  };
  for (const path of paths) await invite(path).catch((error) => problems.push(messageOrThrow(error)));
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
