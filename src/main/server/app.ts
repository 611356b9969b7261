import { Hono } from 'hono';
import { criticRoutes } from './critic.ts';
import { answerError } from './errors.ts';
import { onlyFromOurPages, requireToken, safeHeaders } from './guards.ts';
import type { Session } from './session.ts';
import { studioRoutes } from './studio/index.ts';

/** Two doors, each with its own kind of token: the studio, and one critic's seat. */
export function createApp(studioToken: string, session: Session): Hono {
  return new Hono()
    .use(safeHeaders, onlyFromOurPages)
    .use('/studio/:token/*', requireToken(studioToken))
    .route('/studio/:token/', studioRoutes(session))
    .route('/seat/:token/', criticRoutes(session.workspace))
    .get('/:door{studio|seat}/:token', (c) => c.redirect(`${c.req.path}/`))
    .notFound((c) => c.json({ error: 'There is nothing here. Use the whole link that you were given.' }, 404))
    .onError(answerError);
}
