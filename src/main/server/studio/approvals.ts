// A named person's word on a take.
import { Hono } from 'hono';
import { Refusal } from '../../../common/refusal.ts';
import { acceptApprovals, decideTake, readPeople } from '../../lots/index.ts';
import { body, type StudioEnv, task } from './route.ts';

export const approvalRoutes = new Hono<StudioEnv>()
  .post('/lots/:lot/approvals', body('approval'), (c) =>
    task(c, 'lot', async (work) => {
      const { user, is_user_named } = await readPeople();
      if (!is_user_named) throw new Refusal('Give your name first, since a decision is signed with it.');
      return decideTake(c.var.lot, { ...c.req.valid('json'), by: user }, work);
    }),
  )
  .post('/lots/:lot/approvals/accept', (c) => task(c, 'lot', () => acceptApprovals(c.var.lot)));
