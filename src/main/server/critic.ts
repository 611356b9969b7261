// All that a seat's token opens. Nothing sent from here may differ with the sides, errors included.
import { type Context, Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { SeatFault } from '../../common/api.ts';
import type { Workspace } from '../catalog/workspace.ts';
import { MAX_VERDICT_BYTES, takeVerdict } from '../review/intake.ts';
import { briefFor, findSeat, type Seat, SeatRefusal, showStrip } from '../review/seats.ts';
import { userMessage } from '../system/errors.ts';
import { pageRoutes, sendFile } from './files.ts';
import { limitBody } from './guards.ts';

const STATUS: Record<SeatFault, ContentfulStatusCode> = {
  unknown_seat: 403,
  round_over: 410,
  bad_verdict: 422,
  not_watched: 422,
  already_answered: 409,
};

export function criticRoutes(workspace: Workspace): Hono {
  const seatOf = (c: Context): Promise<Seat> =>
    findSeat(c.req.param('token') ?? '', (round) => workspace.lotOfRound(round));
  return (
    new Hono()
      // The page is the same for every seat and holds no secret, so it can explain a dead link.
      .route('/', pageRoutes('critic'))
      .get('/brief', async (c) => c.json(await briefFor(await seatOf(c))))
      .get('/strip.mp4', async (c) => sendFile(c, await showStrip(await seatOf(c))))
      .post('/verdict', limitBody(MAX_VERDICT_BYTES, 'bad_verdict'), async (c) =>
        c.json(await takeVerdict(await seatOf(c), Buffer.from(await c.req.arrayBuffer()))),
      )
      .onError(answerCritic)
  );
}

function answerCritic(error: Error, c: Context): Response {
  if (error instanceof SeatRefusal)
    return c.json({ error: error.message, fault: error.fault }, STATUS[error.fault]);
  console.error(userMessage(error) ?? error);
  return c.json(
    { error: 'The studio could not do that. Tell whoever asked you to review, then try again.' },
    500,
  );
}
