import { Hono } from 'hono';
import { gradeByHand, roundResults } from '../../results/index.ts';
import { cancelRound, closeRound, openRound } from '../../review/index.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest } from './requests.ts';

export function roundRoutes({ tasks }: Session): Hono<InLot> {
  return new Hono<InLot>()
    .post('/rounds', (c) =>
      tasks.run(c, async (work) => {
        const { train_eligible, catch_trials, ...rest } = await readRequest(c, 'round');
        return openRound(
          c.var.lot,
          { ...rest, trainEligible: train_eligible, catchTrials: catch_trials },
          work,
        );
      }),
    )
    .post('/rounds/:round/:ending{close|cancel}', (c) => {
      const { round, ending } = c.req.param();
      return tasks.run(c, (work) =>
        ending === 'close' ? closeRound(c.var.lot, round, {}, work) : cancelRound(c.var.lot, round, work),
      );
    })
    .post('/rounds/:round/waive', (c) => {
      const round = c.req.param('round');
      return tasks.run(c, async (work) =>
        closeRound(c.var.lot, round, await readRequest(c, 'closing'), work),
      );
    })
    .post('/rounds/:round/marking', (c) =>
      tasks.run(c, async () => gradeByHand(c.var.lot, c.req.param('round'), await readRequest(c, 'ruling'))),
    )
    .get('/rounds/:round/results', async (c) => c.json(await roundResults(c.var.lot, c.req.param('round'))));
}
