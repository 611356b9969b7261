// Every route of the studio. The page's client is inferred from this value's type.
import type { HttpBindings } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { limitBody } from '../guards.ts';
import type { Session } from '../session.ts';
import { approvalRoutes } from './approvals.ts';
import { archiveRoutes } from './archive.ts';
import { exportRoutes } from './export.ts';
import { filmRoutes } from './film.ts';
import { folderRoutes } from './folder.ts';
import { invitationRoutes } from './invitations.ts';
import { learnRoutes } from './learn.ts';
import { lotRoutes } from './lot.ts';
import { mistakeRoutes } from './mistakes.ts';
import { noteRoutes } from './notes.ts';
import { pictureRoutes } from './pictures.ts';
import { rankingRoutes } from './rankings.ts';
import { roundRoutes } from './rounds.ts';
import type { StudioEnv } from './route.ts';
import { screeningRoutes } from './screenings.ts';
import { settingsRoutes } from './settings.ts';
import { soundRoutes } from './sound.ts';
import { subjectRoutes } from './subject.ts';
import { takeRoutes } from './takes.ts';
import { testRoutes } from './tests.ts';

const MAX_REQUEST_BYTES = 2 ** 20;

export const studioRoutes = new Hono<StudioEnv>()
  .put('/uploads/:batch/:name{.+}', async (c) => {
    const { batch, name } = c.req.param();
    const size = Number(c.req.header('content-length'));
    await c.var.uploads.receive(batch, name, size, (c.env as HttpBindings).incoming);
    return c.body(null, 204);
  })
  .use('/api/*', limitBody(MAX_REQUEST_BYTES))
  .use('/api/lots/:lot/:part{.+}', async (c, next) => {
    c.set('lot', await c.var.folder.lot(c.req.param('lot')));
    return next();
  })
  .get('/api/jobs', (c) => c.json(c.var.jobs.list()))
  .post('/api/jobs/:id/stop', (c) => {
    c.var.jobs.stop(c.req.param('id'));
    return c.body(null, 204);
  })
  .delete('/api/jobs/:id', (c) => {
    c.var.jobs.dismiss(c.req.param('id'));
    return c.body(null, 204);
  })
  .route('/api', folderRoutes)
  .route('/api', filmRoutes)
  .route('/api', lotRoutes)
  .route('/api', takeRoutes)
  .route('/api', approvalRoutes)
  .route('/api', mistakeRoutes)
  .route('/api', noteRoutes)
  .route('/api', soundRoutes)
  .route('/api', pictureRoutes)
  .route('/api', testRoutes)
  .route('/api', subjectRoutes)
  .route('/api', roundRoutes)
  .route('/api', rankingRoutes)
  .route('/api', settingsRoutes)
  .route('/api', invitationRoutes)
  .route('/api', screeningRoutes)
  .route('/api', exportRoutes)
  .route('/api', archiveRoutes)
  .route('/api', learnRoutes);

export type StudioRoutes = typeof studioRoutes;

export function withSession(session: Session): MiddlewareHandler {
  return (c, next) => {
    for (const name of Object.keys(session) as (keyof Session)[]) c.set(name, session[name]);
    c.set('folder', session.workspace.current);
    return next();
  };
}
