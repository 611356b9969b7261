// Reaching critics: sharing, invitations, and handing over the screen.
import { Hono } from 'hono';
import { readRound } from '../../rounds/index.ts';
import {
  inviteAllByLink,
  inviteByLink,
  reissue,
  revoke,
  viewInvitation,
  viewInvitationsTo,
} from '../../seats/index.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest } from './requests.ts';

export function reachRoutes({ tasks, sharing, handover }: Session): Hono {
  return new Hono()
    .get('/sharing', async (c) => c.json(await sharing.view()))
    .post('/sharing', (c) => tasks.run(c, async () => sharing.start(await readRequest(c, 'sharing'))))
    .post('/sharing/stop', (c) => tasks.run(c, () => sharing.stop()))
    .post('/invitations/:id/:change{revoke|reissue}', (c) => {
      const { id, change } = c.req.param();
      return tasks.run(c, async () => viewInvitation(await (change === 'revoke' ? revoke(id) : reissue(id))));
    })
    .post('/handover', (c) =>
      tasks.run(c, async () => {
        await handover.begin(await readRequest(c, 'handover'));
        return handover.path;
      }),
    );
}

export function invitationRoutes({ tasks }: Session): Hono<InLot> {
  return new Hono<InLot>()
    .get('/rounds/:round/invitations', async (c) =>
      c.json(await viewInvitationsTo((await readRound(c.var.lot, c.req.param('round'))).record.id)),
    )
    .post('/rounds/:round/invitations', (c) => {
      const round = c.req.param('round');
      return tasks.run(c, async () => inviteByLink(c.var.lot, round, await readRequest(c, 'invitation')));
    })
    .post('/rounds/:round/invitations/all', (c) => {
      const round = c.req.param('round');
      return tasks.run(c, () => inviteAllByLink(c.var.lot, round));
    });
}
