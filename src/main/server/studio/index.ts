import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { pageRoutes } from '../files.ts';
import { limitBody } from '../guards.ts';
import type { Session } from '../session.ts';
import { archiveRoutes } from './archive.ts';
import { criticMarkRoutes } from './critic-marks.ts';
import { doodleRoutes } from './doodles.ts';
import { evidenceRoutes } from './evidence.ts';
import { exportRoutes } from './export.ts';
import { folderRoutes } from './folder.ts';
import { improveRoutes } from './improve.ts';
import { ledgerRoutes } from './ledger.ts';
import { type InLot, withLot } from './lot-context.ts';
import { lotRoutes } from './lots.ts';
import { packetRoutes } from './packets.ts';
import { pairRoutes } from './pairs.ts';
import { pictureRoutes } from './pictures.ts';
import { pointRoutes } from './points.ts';
import { invitationRoutes, reachRoutes } from './reach.ts';
import { reportRoutes } from './report.ts';
import { MAX_REQUEST_BYTES } from './requests.ts';
import { roundRoutes } from './rounds.ts';
import { screeningRoutes } from './screenings.ts';
import { takeRoutes } from './takes.ts';
import { testRoutes } from './tests.ts';

export function studioRoutes(session: Session): Hono<InLot> {
  return new Hono()
    .route('/', pageRoutes('studio'))
    .put('/uploads/:batch/:name{.+}', async (c) => {
      const { batch, name } = c.req.param();
      const size = Number(c.req.header('content-length'));
      await session.uploads.receive(batch, name, size, (c.env as HttpBindings).incoming);
      return c.body(null, 204);
    })
    .use('/api/*', limitBody(MAX_REQUEST_BYTES))
    .route('/api', folderRoutes(session))
    .route('/api', doodleRoutes(session))
    .route('/api/archive', archiveRoutes(session))
    .route('/api/improve', improveRoutes(session))
    .route('/api', reachRoutes(session))
    .route('/api', packetRoutes(session))
    .route('/api', pairRoutes(session))
    .route('/api', screeningRoutes(session))
    .use('/api/lots/:lot/:part{.+}', withLot(session.workspace))
    .route('/api/lots/:lot', pictureRoutes(session))
    .route('/api/lots/:lot', lotRoutes(session))
    .route('/api/lots/:lot', takeRoutes(session))
    .route('/api/lots/:lot', pointRoutes(session))
    .route('/api/lots/:lot', testRoutes(session))
    .route('/api/lots/:lot', invitationRoutes(session))
    .route('/api/lots/:lot', evidenceRoutes())
    .route('/api/lots/:lot/export', exportRoutes(session))
    .route('/api/lots/:lot/export', reportRoutes(session))
    .route('/api/lots/:lot', criticMarkRoutes())
    .route('/api/lots/:lot/ledger', ledgerRoutes(session))
    .route('/api/lots/:lot', roundRoutes(session));
}
