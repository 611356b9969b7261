// A studio that shares one lot, for all the tests of a file.
import { dirname } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { openRound } from '../../src/main/review/open.ts';
import { inviteByLink } from '../../src/main/seats/invitations.ts';
import { pageRoutes } from '../../src/main/server/files.ts';
import { startStudio } from '../../src/main/server/start.ts';
import { studioRoutes } from '../../src/main/server/studio/index.ts';
import { ask, ON_LOOPBACK } from '../support/critics.ts';
import { letViewingPass, smallLot } from '../support/lots.ts';
import { verdictBytes } from '../support/verdicts.ts';

export const POST = { method: 'POST' };

export let lot;
export let round;
export let studio;
export let shared;

export function shareStudio() {
  beforeAll(async () => {
    lot = await smallLot({ source: false });
    round = await newRound(20);
    studio = await startStudio({ folder: dirname(lot.path) });
    shared = await studio.share(ON_LOOPBACK);
  });
  afterAll(() => studio.close());
}

/** Quits the studio, and carries on in another on the same folder. */
export async function replaceStudio(next) {
  await studio.close();
  studio = next ?? (await startStudio({ folder: dirname(lot.path) }));
}

/** Rounds of one size are one round, so each test asks for a size of its own. */
export const newRound = async (critics) => (await openRound(lot, { after: 'new', critics })).round;
export const newLink = async (request = {}) => {
  const invitation = await inviteByLink(lot, round, request);
  return { ...invitation, url: shared + invitation.path };
};
export const outcome = ({ status, json }) => [status, json?.fault];
export const answerAt = ({ trial, brief }, opinion) => {
  letViewingPass(brief);
  return ask(`${trial}verdict`, { body: verdictBytes(brief, opinion) });
};
/** Each of the studio's routes, with something in place of its parameters. */
export const studioRequests = () =>
  [...pageRoutes('studio').routes, ...studioRoutes.routes].flatMap(({ method, path }) => {
    const filled = path.replace(/:\w+(\{.*?\})?/g, 'x.js');
    return method === 'ALL' ? [] : { method, path: filled.slice(1) };
  });
