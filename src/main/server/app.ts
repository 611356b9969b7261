import { Hono } from 'hono';
import { linkDoor } from './critic/link-door.ts';
import { screenDoor } from './critic/screen-door.ts';
import { seatDoor } from './critic/seat-door.ts';
import { answerError, answerNotFound } from './errors.ts';
import { neverStored, onlyFromOurPages, requireToken, safeHeaders, unlessHandedOver } from './guards.ts';
import type { Session } from './session.ts';
import { studioRoutes } from './studio/index.ts';

/** What this machine can reach. Each door has its own kind of token. */
export function createApp(studioToken: string, session: Session): Hono {
  const { workspace, writes, handover } = session;
  return new Hono()
    .use(safeHeaders, neverStored, onlyFromOurPages, writes.track)
    .use('/studio/:token/*', requireToken(studioToken), unlessHandedOver(handover))
    .route('/studio/:token/', studioRoutes(session))
    .use('/screen/:token/*', requireToken(handover.token))
    .route('/screen/:token/', screenDoor(session, `/studio/${studioToken}/`))
    .route('/seat/:token/', seatDoor(workspace))
    .route('/join/:token/', linkDoor(workspace))
    .get('/:door{studio|screen|seat|join}/:token', (c) => c.redirect(`${c.req.path}/`))
    .notFound(answerNotFound)
    .onError(answerError);
}
