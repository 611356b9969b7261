// All that a critic's token opens. Nothing sent from here may differ with the sides, errors included.
import { type Context, Hono } from 'hono';
import type { SittingPlan } from '../../../common/review/index.ts';
import { RANKING_ID, type SeatAddress } from '../../rounds/index.ts';
import {
  briefFor,
  giveName,
  MAX_VERDICT_BYTES,
  type Seat,
  SeatRefusal,
  seatAt,
  showCloseUp,
  showStrip,
  type Turn,
  takeVerdict,
  trialsOf,
} from '../../seats/index.ts';
import { sendFile } from '../files.ts';
import { limitBody } from '../guards.ts';
import type { Workspace } from '../workspace.ts';

const MAX_NAME_BYTES = 1024;

/** Whom a door has let in: their seats, and their name if that is settled. */
export interface Guest {
  places: SeatAddress[];
  name: string | null;
  isDistant?: boolean;
  /** Set at the studio's own screen. */
  turn?: Turn;
}

export async function planFor({ places, name }: Guest): Promise<SittingPlan> {
  const trials = (await trialsOf(places)).map((_, index) => ({ path: `trials/${index}/` }));
  return { name, trials, ...(places.some(({ round }) => RANKING_ID.test(round)) && { is_ranking: true }) };
}

// biome-ignore lint/nursery/useExplicitReturnType: the page's client is inferred from it.
export function sittingRoutes(workspace: Workspace, admit: (c: Context) => Promise<Guest>) {
  const seatOf = async (c: Context): Promise<Seat> => {
    const { places, name, isDistant, turn } = await admit(c);
    const place = (await trialsOf(places))[Number(c.req.param('trial'))];
    if (!place) throw new SeatRefusal('unknown_seat', 'This link holds no such shot.');
    const handedAt = turn?.waiting.some(({ round }) => round === place.round) ? turn.began : undefined;
    return { ...(await seatAt(place, (round) => workspace.lotOfRound(round))), name, isDistant, handedAt };
  };
  return new Hono()
    .get('/sitting', async (c) => c.json(await planFor(await admit(c))))
    .post('/name', limitBody(MAX_NAME_BYTES, 'bad_verdict'), async (c) => {
      const name = await c.req.text();
      await giveName((await admit(c)).places, name);
      return c.json({ name });
    })
    .route('/trials/:trial{\\d+}', seatRoutes(seatOf));
}

// biome-ignore lint/nursery/useExplicitReturnType: the page's client is inferred from it.
export function seatRoutes(seatOf: (c: Context) => Promise<Seat>) {
  return new Hono()
    .get('/brief', async (c) => c.json(await briefFor(await seatOf(c))))
    .get('/strip.mp4', async (c) => sendFile(c, await showStrip(await seatOf(c))))
    .get('/close-ups/:frame{\\d+}', async (c) => {
      const frame = Number(c.req.param('frame'));
      const parts = await showCloseUp(await seatOf(c), frame, c.req.raw.signal);
      return parts ? c.body(parts, 200, { 'Content-Type': 'application/octet-stream' }) : c.notFound();
    })
    .post('/verdict', limitBody(MAX_VERDICT_BYTES, 'bad_verdict'), async (c) => {
      // The body comes first, since an invitation can be revoked while a slow one arrives.
      const bytes = Buffer.from(await c.req.arrayBuffer());
      return c.json(await takeVerdict(await seatOf(c), bytes));
    });
}
