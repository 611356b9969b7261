import { attemptEach } from './attempts.ts';
import { type Address, readScreening, screeningNames } from './record.ts';
import { inviteAudience } from './seating.ts';
import { viewScreening } from './view.ts';

/**
 * Gives a link to everyone who still needs one in these folders' open screenings, and resolves to all the
 * screenings' rounds. Their seats belong to people on a roster, and must not go to whoever comes.
 */
export async function inviteToScreenings(
  folders: string[],
): Promise<{ rounds: Set<string>; problems: string[] }> {
  const addresses: Address[] = [];
  for (const folder of new Set(folders))
    for (const name of await screeningNames(folder)) addresses.push({ folder, name });
  const invite = async (address: Address): Promise<string[]> => {
    const screening = await readScreening(address);
    if ((await viewScreening(address)).state === 'open') await inviteAudience(screening, 'link', {});
    return screening.record.shots.flatMap(({ round }) => round ?? []);
  };
  const attempts = await attemptEach(addresses, 'Making the links', invite, {});
  return {
    rounds: new Set(attempts.flatMap(({ result }) => result ?? [])),
    problems: attempts.flatMap(({ problem }) => problem ?? []),
  };
}
