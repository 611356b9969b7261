// Marking a take's points, and following them through its in-betweens.
import { Hono } from 'hono';
import { type PointsView, UNMARKED } from '../../../common/measure/index.ts';
import type { Work } from '../../../common/work.ts';
import {
  type Lot,
  type OpenTake,
  openWithKeys,
  readAnnotations,
  readPoints,
  requireTake,
  savePoints,
} from '../../lots/index.ts';
import { parentOf, trackPoints } from '../../measure/index.ts';
import { holdsOf, inheritedPoints } from '../../vision/index.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest } from './requests.ts';

export function pointRoutes({ tasks }: Session): Hono<InLot> {
  return new Hono<InLot>()
    .get('/points', async (c) => {
      const { lot } = c.var;
      const { name } = await requireTake(lot, c.req.query('take') ?? '');
      return c.json((await readAnnotations(lot, name)).points ?? UNMARKED);
    })
    .post('/points', (c) =>
      tasks.run(c, async () => {
        const { take, points, base } = await readRequest(c, 'marking');
        await savePoints(c.var.lot, take, points, base);
      }),
    )
    .post('/points/open', (c) =>
      tasks.runUnasked(c, async (work): Promise<PointsView> => {
        const { lot } = c.var;
        const take = await openWithKeys(lot, (await readRequest(c, 'points')).take, work);
        const { width, height, frames } = take.clip;
        const marking = await readPoints(lot, take);
        const inheritance = marking.marks.length > 0 ? null : await inheritanceOf(lot, take, work);
        const { removed_points: removed = null } = await readAnnotations(lot, take.name);
        return {
          width,
          height,
          frames,
          holds: await holdsOf(take.clip, work),
          marking,
          inheritance,
          removed,
        };
      }),
    )
    .post('/points/track', (c) =>
      tasks.runUnasked(c, async (work) => {
        const take = await openWithKeys(c.var.lot, (await readRequest(c, 'points')).take, work);
        return trackPoints(c.var.lot, take, work);
      }),
    );
}

async function inheritanceOf(lot: Lot, take: OpenTake, work: Work): Promise<PointsView['inheritance']> {
  const name = await parentOf(lot, take.name);
  if (name === null || !(await readAnnotations(lot, name)).points?.marks.length) return null;
  const parent = await openWithKeys(lot, name, work);
  const marking = await inheritedPoints(await readPoints(lot, parent), parent.clip, take.clip, work);
  return { take: name, marking };
}
