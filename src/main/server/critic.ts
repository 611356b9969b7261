// All that a seat's token opens. Nothing sent from here may differ with the sides, errors included.
import { type Context, Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { SeatFault, SittingPlan } from '../../common/api.ts';
import type { Workspace } from '../catalog/workspace.ts';
import { MAX_VERDICT_BYTES, takeVerdict } from '../review/intake.ts';
import {
  briefFor,
  type LotOfRound,
  openSeat,
  type Place,
  placeOfToken,
  type Seat,
  SeatRefusal,
  showStrip,
} from '../review/seats.ts';
import { trialsOf } from '../review/trials.ts';
import { userMessage } from '../system/errors.ts';
import { pageRoutes, sendFile } from './files.ts';
import { limitBody } from './guards.ts';

const STATUS: Record<SeatFault, ContentfulStatusCode> = {
  unknown_seat: 403,
  revoked: 403,
  link_used: 403,
  round_over: 410,
  bad_verdict: 422,
  not_watched: 422,
  already_answered: 409,
};

export function criticRoutes(workspace: Workspace): Hono {
  const lotOfRound: LotOfRound = (round) => workspace.lotOfRound(round);
  const own = (c: Context): Promise<Place> => placeOfToken(c.req.param('token') ?? '');
  const trials = async (c: Context): Promise<Place[]> => trialsOf([await own(c)]);
  const trial = async (c: Context): Promise<Place> => {
    const place = (await trials(c))[Number(c.req.param('trial'))];
    if (place) return place;
    throw new SeatRefusal('unknown_seat', 'This link holds no such shot.');
  };
  const seatRoutes = (placeOf: (c: Context) => Promise<Place>): Hono => {
    const seatOf = async (c: Context): Promise<Seat> => openSeat(await placeOf(c), lotOfRound);
    return new Hono()
      .get('/brief', async (c) => c.json(await briefFor(await seatOf(c))))
      .get('/strip.mp4', async (c) => sendFile(c, await showStrip(await seatOf(c))))
      .post('/verdict', limitBody(MAX_VERDICT_BYTES, 'bad_verdict'), async (c) =>
        c.json(await takeVerdict(await seatOf(c), Buffer.from(await c.req.arrayBuffer()))),
      );
  };
  return (
    new Hono()
      // The page is the same for every seat and holds no secret, so it can explain a dead link.
      .route('/', pageRoutes('critic'))
      .get('/sitting', async (c) =>
        c.json({
          name: null,
          trials: (await trials(c)).map((_, index) => ({ path: `trials/${index}/` })),
        } satisfies SittingPlan),
      )
      .route('/trials/:trial{\\d+}', seatRoutes(trial))
      .route('/', seatRoutes(own))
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
