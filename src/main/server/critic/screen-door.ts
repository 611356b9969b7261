import { type Context, Hono } from 'hono';
import { pageRoutes } from '../files.ts';
import type { Session } from '../session.ts';
import { answerCritic } from './errors.ts';
import { type Guest, planFor, trialRoutes } from './sitting.ts';

/** A page left open by the last critic names their invitation, and so gets nothing of the next one's. */
const TURN = '/:invitation{i[0-9a-f]+}';

/** /screen/TOKEN/: all that this machine's pages can reach while the screen is handed over. */
export function screenDoor({ workspace, handover }: Session, studioPath: string): Hono {
  const admit = (c: Context): Promise<Guest> => handover.admit(c.req.param('invitation') ?? '');
  return new Hono()
    .get('/', async (c, next) => (handover.isOn ? next() : c.redirect(studioPath)))
    .route('/', pageRoutes('critic'))
    .get('/desk', async (c) => c.json(await handover.desk()))
    .post('/next', async (c) => c.json(await handover.seatNext(c.req.query('invitation') ?? null)))
    .post('/leave/:way{done|early|close}', async (c) => {
      const way = c.req.param('way') as 'done' | 'early' | 'close';
      return c.json({ url: `${studioPath}#${await handover.leave(way)}` });
    })
    .get(`${TURN}/sitting`, async (c) => c.json(await planFor(await admit(c))))
    .post(`${TURN}/trials/*`, async (_, next) => {
      await next();
      await handover.noteProgress();
    })
    .route(TURN, trialRoutes(workspace, admit))
    .onError(answerCritic);
}
