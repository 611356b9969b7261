import { type Context, Hono } from 'hono';
import { findSeat, placeOfToken } from '../../review/judging/seats.ts';
import { pageRoutes } from '../files.ts';
import type { Workspace } from '../workspace.ts';
import { answerCritic } from './errors.ts';
import { type Guest, planFor, seatRoutes, trialRoutes } from './sitting.ts';

/** /seat/TOKEN/: a seat's own link, for scripts and browsers on this machine. */
export function seatDoor(workspace: Workspace): Hono {
  const token = (c: Context): string => c.req.param('token') ?? '';
  const admit = async (c: Context): Promise<Guest> => ({
    places: [await placeOfToken(token(c))],
    name: null,
  });
  return new Hono()
    .route('/', pageRoutes('critic'))
    .get('/sitting', async (c) => c.json(await planFor(await admit(c))))
    .route('/', trialRoutes(workspace, admit))
    .route(
      '/',
      seatRoutes((c) => findSeat(token(c), (round) => workspace.lotOfRound(round))),
    )
    .onError(answerCritic);
}
