// Opening and ending a lot's rankings. Their critics are seated by the routes of rounds.
import { Hono } from 'hono';
import { lotKey } from '../../catalog/index.ts';
import { rankingResults } from '../../rankings/index.ts';
import { endRanking, openRanking } from '../../review/index.ts';
import { body, job, type StudioEnv } from './route.ts';

export const rankingRoutes = new Hono<StudioEnv>()
  .basePath('/lots/:lot/rankings')
  .post('/', body('ranking'), (c) =>
    job(c, (work) => openRanking(c.var.lot, c.req.valid('json'), work), {
      label: 'Opening a ranking',
      touches: 'lot',
    }),
  )
  .post('/:ranking/end', body('rankingEnd'), (c) =>
    job(c, (work) => endRanking(c.var.lot, c.req.param('ranking'), c.req.valid('json').move, work), {
      label: 'Ending a ranking',
      touches: 'lot',
      describe: ({ ranking, headline, warnings }) => ({
        text: headline,
        page: `/lots/${lotKey(c.var.lot.path)}/rankings/${ranking}`,
        warnings,
      }),
    }),
  )
  .get('/:ranking/results', async (c) => c.json(await rankingResults(c.var.lot, c.req.param('ranking'))));
