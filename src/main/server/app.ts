import { type Context, Hono } from 'hono';
import { findSeat, seatOfToken } from '../seats/index.ts';
import { linkDoor } from './critic/link-door.ts';
import { type Guest, seatRoutes, sittingRoutes } from './critic/sitting.ts';
import { answerCritic, answerError, answerNotFound } from './errors.ts';
import { pageRoutes } from './files.ts';
import { neverStored, onlyFromOurPages, requireToken, safeHeaders, unlessHandedOver } from './guards.ts';
import type { Session } from './session.ts';
import { studioRoutes, withSession } from './studio/index.ts';
import { maybeInQuery } from './studio/route.ts';
import type { Workspace } from './workspace.ts';

/** A page left open by the last critic names their invitation, and so gets nothing of the next one's. */
const TURN = '/:invitation{i[0-9a-f]+}';

/** What this machine can reach. Each door has its own kind of token. */
export function createApp(studioToken: string, session: Session): Pick<Hono, 'fetch'> {
  const { workspace, writes, handover } = session;
  return new Hono()
    .use(safeHeaders, neverStored, onlyFromOurPages, writes.track)
    .use('/studio/:token/*', requireToken(studioToken), unlessHandedOver(handover), withSession(session))
    .route('/studio/:token/', pageRoutes('studio'))
    .route('/studio/:token/', studioRoutes)
    .use('/screen/:token/*', requireToken(handover.token))
    .route('/screen/:token/', screenDoor(session, `/studio/${studioToken}/`))
    .route('/seat/:token/', seatDoor(workspace))
    .route('/join/:token/', linkDoor(workspace))
    .get('/:door{studio|screen|seat|join}/:token', (c) => c.redirect(`${c.req.path}/`))
    .notFound(answerNotFound)
    .onError(answerError);
}

/** /seat/TOKEN/: a seat's own link, for scripts and browsers on this machine. */
function seatDoor(workspace: Workspace): Hono {
  const token = (c: Context): string => c.req.param('token') ?? '';
  const admit = async (c: Context): Promise<Guest> => ({
    places: [await seatOfToken(token(c))],
    name: null,
  });
  return new Hono()
    .route('/', pageRoutes('critic'))
    .route('/', sittingRoutes(workspace, admit))
    .route(
      '/',
      seatRoutes((c) => findSeat(token(c), (round) => workspace.lotOfRound(round))),
    )
    .onError(answerCritic);
}

export type ScreenRoutes = ReturnType<typeof screenDoor>;

/** /screen/TOKEN/: all that this machine's pages can reach while the screen is handed over. */
// biome-ignore lint/nursery/useExplicitReturnType: the page's client is inferred from it.
function screenDoor({ workspace, handover }: Session, studioPath: string) {
  const admit = (c: Context): Promise<Guest> => handover.admit(c.req.param('invitation') ?? '');
  return new Hono()
    .get('/', async (c, next) => (handover.isOn ? next() : c.redirect(studioPath)))
    .route('/', pageRoutes('critic'))
    .get('/desk', async (c) => c.json(await handover.desk()))
    .post('/next', maybeInQuery('invitation'), async (c) =>
      c.json(await handover.seatNext(c.req.valid('query').invitation ?? null)),
    )
    .post('/leave/:way{done|early|close}', async (c) => {
      const way = c.req.param('way') as 'done' | 'early' | 'close';
      return c.json({ url: `${studioPath}#${await handover.leave(way)}` });
    })
    .post(`${TURN}/trials/*`, async (_, next) => {
      await next();
      await handover.noteProgress();
    })
    .route(TURN, sittingRoutes(workspace, admit))
    .onError(answerCritic);
}
