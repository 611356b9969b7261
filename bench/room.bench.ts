// Fifty critics on links at once. The critics' own requests run in this process, and are in its processor time.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createLot } from '../src/main/lots/create-lot.ts';
import { addTake } from '../src/main/lots/takes/add-take.ts';
import { openRound } from '../src/main/review/open.ts';
import { inviteAllByLink } from '../src/main/seats/invitations.ts';
import { startStudio } from '../src/main/server/start.ts';
import { ask, ON_LOOPBACK, sitDown } from '../test/support/critics.ts';
import { hasSamples, sample } from '../test/support/samples.ts';
import { scratch } from '../test/support/scratch.ts';
import { verdictBytes } from '../test/support/verdicts.ts';
import { report } from './measure.ts';

const CRITICS = 50;
const VIEWING_MS = 4000;

async function processorTime(name, task) {
  const before = process.cpuUsage();
  const result = await task();
  const { user, system } = process.cpuUsage(before);
  report(name, (user + system) / 1e6, 'CPU s');
  return result;
}

if (hasSamples) {
  const { lot } = await createLot(join(scratch(), 'camel'), { source: sample('footage/camel/frames') });
  for (const name of ['on-twos', 'late']) await addTake(lot, { name, media: sample('camel-takes', name) });
  const { round } = await openRound(lot, { before: 'on-twos', after: 'late', critics: CRITICS });
  const studio = await startStudio({ folder: lot.path });
  const shared = await studio.share(ON_LOOPBACK);
  const links = await inviteAllByLink(lot, round);

  const critics = await processorTime('Fifty claim a link and get a brief', () =>
    Promise.all(links.map(({ path }) => sitDown(shared + path))),
  );
  const sizes = await processorTime('Fifty fetch the strip', () =>
    Promise.all(critics.map(async ({ trial }) => (await ask(`${trial}strip.mp4`)).bytes.length)),
  );
  await sleep(VIEWING_MS);
  const replies = await processorTime('Fifty send a verdict', () =>
    Promise.all(
      critics.map(({ trial, brief }) =>
        ask(`${trial}verdict`, { body: verdictBytes(brief, { name: `Critic ${brief.seat}` }) }),
      ),
    ),
  );
  report('The strip', sizes[0] / 2 ** 20, 'MB');
  report('Verdicts kept', replies.filter(({ status }) => status === 200).length, '', { atLeast: CRITICS });
  await studio.close();
} else {
  console.log('  not run: it needs the sample footage');
}
