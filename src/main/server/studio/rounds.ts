// Opening and ending a lot's rounds, and what their critics said and drew.
import { type Context, Hono } from 'hono';
import type { RoundResults } from '../../../common/review/index.ts';
import { lotKey } from '../../catalog/index.ts';
import {
  findMark,
  marksInLot,
  marksOfRound,
  paintMark,
  paintOverlay,
  zipSketches,
} from '../../marks/index.ts';
import { gradeByHand, roundResults } from '../../results/index.ts';
import { cancelRound, closeRound, openRound } from '../../review/index.ts';
import type { JobOutcome } from '../jobs.ts';
import { body, job, listInQuery, type StudioEnv, task } from './route.ts';

const THUMBNAIL_HEIGHT = 240;

export const roundRoutes = new Hono<StudioEnv>()
  .basePath('/lots/:lot')
  .post('/rounds', body('round'), (c) => {
    const { train_eligible: trainEligible, catch_trials: catchTrials, ...rest } = c.req.valid('json');
    return job(c, (work) => openRound(c.var.lot, { ...rest, trainEligible, catchTrials }, work), {
      label: 'Opening a round',
      touches: 'lot',
    });
  })
  .post('/rounds/:round/close', body('closing'), (c) =>
    job(c, (work) => closeRound(c.var.lot, c.req.param('round'), c.req.valid('json'), work), {
      label: 'Closing a round',
      touches: 'lot',
      describe: (results) => describeEnding(c, results),
    }),
  )
  .post('/rounds/:round/cancel', (c) =>
    job(c, (work) => cancelRound(c.var.lot, c.req.param('round'), work), {
      label: 'Cancelling a round',
      touches: 'lot',
      describe: (results) => describeEnding(c, results),
    }),
  )
  .post('/rounds/:round/marking', body('ruling'), (c) =>
    task(c, 'lot', () => gradeByHand(c.var.lot, c.req.param('round'), c.req.valid('json'))),
  )
  .get('/rounds/:round/results', async (c) => c.json(await roundResults(c.var.lot, c.req.param('round'))))
  .get('/rounds/:round/marks', async (c) => c.json(await marksOfRound(c.var.lot, c.req.param('round'))))
  .get('/critic-marks', async (c) => c.json(await marksInLot(c.var.lot)))
  .get('/critic-marks/:id/thumbnail', async (c) => {
    const mark = await findMark(c.var.lot, c.req.param('id'));
    if (!mark) return c.notFound();
    return sendBytes(c, await paintMark(c.var.lot, mark.place, THUMBNAIL_HEIGHT, c.req.raw), 'image/png');
  })
  .get('/critic-marks/:id/overlay', async (c) => {
    const mark = await findMark(c.var.lot, c.req.param('id'));
    return mark
      ? sendBytes(c, await paintOverlay(c.var.lot, mark.place, c.req.raw), 'image/png')
      : c.notFound();
  })
  .get('/sketches.zip', listInQuery('take'), async (c) => {
    const takes = c.req.valid('query').take;
    const marks = await marksInLot(c.var.lot);
    const wanted = marks.filter(({ place }) => !place?.take || takes.includes(place.take));
    return sendBytes(c, await zipSketches(c.var.lot, wanted, c.req.raw), 'application/zip');
  });

function describeEnding(c: Context<StudioEnv>, { round, headline, warnings }: RoundResults): JobOutcome {
  return { text: headline, page: `/lots/${lotKey(c.var.lot.path)}/rounds/${round}`, warnings };
}

function sendBytes(c: Context, bytes: Uint8Array, type: string): Response {
  return c.body(new Uint8Array(bytes), 200, { 'Content-Type': type });
}
