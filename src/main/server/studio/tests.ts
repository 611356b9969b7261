import { Hono } from 'hono';
import type { TestsView } from '../../../common/measure/index.ts';
import { requireTake } from '../../lots/index.ts';
import { exportTests, parentOf, takeTests } from '../../measure/index.ts';
import { formatJson } from '../../system/index.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest } from './requests.ts';

export function testRoutes({ tasks, measurer }: Session): Hono<InLot> {
  return new Hono<InLot>()
    .get('/tests', async (c) => {
      const { lot } = c.var;
      const shelved = await requireTake(lot, c.req.query('take') ?? '');
      const { name, clip } = await shelved.open();
      const parent = await parentOf(lot, name);
      for (const take of [parent, name]) if (take !== null) await measurer.ask(lot, take);
      // This comes before the results, so that a page never sees the measuring end and the old results stand.
      const own = measurer.stateOf(lot, name);
      const measuring = own.measuring ?? (parent === null ? null : measurer.stateOf(lot, parent).measuring);
      const { width, height, frames, firstNumber } = clip;
      const picture = { width, height, frames, first_number: firstNumber };
      return c.json({ ...(await takeTests(lot, name)), ...picture, ...own, measuring } satisfies TestsView);
    })
    .post('/tests', (c) =>
      tasks.run(c, async () => {
        const { name } = await requireTake(c.var.lot, (await readRequest(c, 'tests')).take);
        await measurer.ask(c.var.lot, name, { anew: true });
      }),
    )
    .post('/tests/cancel', (c) => tasks.run(c, async () => measurer.cancel(c.var.lot)))
    .get('/tests.json', async (c) => {
      const rows = await exportTests(c.var.lot, c.req.query('take') ?? '', c.req.raw);
      return c.body(formatJson(rows), 200, {
        'Content-Type': 'application/json',
        'Content-Disposition': 'attachment; filename="tests.json"',
      });
    });
}
