// The ways to get a round to its critics: a link, a packet, or this screen.
import { basename, join } from 'node:path';
import { Hono } from 'hono';
import { describeImported } from '../../../common/review/index.ts';
import { importVerdicts, type ReturnedFile, writeSeatPacket } from '../../packets/index.ts';
import {
  inviteAllByLink,
  inviteByLink,
  nameOfSeated,
  openSeatsOf,
  reissue,
  requireVacancy,
  revoke,
  viewInvitation,
  viewInvitationsTo,
} from '../../seats/index.ts';
import { readSmallFile } from '../../system/index.ts';
import { body, job, type StudioEnv, task, typedFolder } from './route.ts';

export const invitationRoutes = new Hono<StudioEnv>()
  .get('/sharing', async (c) => c.json(await c.var.sharing.view()))
  .post('/sharing', body('sharing'), (c) =>
    task(c, 'sharing', () => c.var.sharing.start(c.req.valid('json'))),
  )
  .post('/sharing/stop', (c) => task(c, 'sharing', () => c.var.sharing.stop()))
  .get('/lots/:lot/rounds/:round/invitations', async (c) => {
    const round = c.req.param('round');
    await nameOfSeated(c.var.lot, round);
    return c.json(await viewInvitationsTo(round));
  })
  .post('/lots/:lot/rounds/:round/invitations', body('invitation'), (c) =>
    task(c, 'lot', () => inviteByLink(c.var.lot, c.req.param('round'), c.req.valid('json'))),
  )
  .post('/lots/:lot/rounds/:round/invitations/all', (c) =>
    task(c, 'lot', () => inviteAllByLink(c.var.lot, c.req.param('round'))),
  )
  .post('/invitations/:id/revoke', (c) =>
    task(c, 'invitations', async () => viewInvitation(await revoke(c.req.param('id')))),
  )
  .post('/invitations/:id/reissue', (c) =>
    task(c, 'invitations', async () => viewInvitation(await reissue(c.req.param('id')))),
  )
  .post('/handover', body('handover'), (c) =>
    task(c, 'nothing', async () => {
      await c.var.handover.begin(c.req.valid('json'));
      return c.var.handover.path;
    }),
  )
  .post('/lots/:lot/rounds/:round/packet', body('packet'), (c) => {
    const { folder, form, model, ...chosen } = c.req.valid('json');
    const round = c.req.param('round');
    return job(
      c,
      async (work) => {
        const seat = chosen.seat ?? (await requireVacancy(await openSeatsOf(c.var.lot, round))).seat;
        // The lot's name could tell a critic what they are meant to see.
        const output = join(typedFolder(folder), `review-${round}-${seat}${form === 'page' ? '.html' : ''}`);
        return writeSeatPacket(c.var.lot, { round, seat, output, model }, work);
      },
      { label: 'Saving a packet', touches: 'lot' },
    );
  })
  .post('/verdicts', body('verdicts'), (c) =>
    job(
      c,
      async (work) => {
        const files: ReturnedFile[] = [];
        for (const batch of c.req.valid('json').batches) {
          await c.var.uploads.use({ path: batch }, async ({ path }) =>
            files.push({ name: basename(path), bytes: await readSmallFile(path) }),
          );
        }
        return importVerdicts(files, (round) => c.var.folder.lotOfRound(round), work);
      },
      {
        label: 'Importing verdicts',
        touches: 'screenings',
        describe: ({ verdicts, refused }) => ({
          text: verdicts.map(describeImported).join('\n'),
          problems: refused.map(({ file, error }) => `${file}: ${error}`),
        }),
      },
    ),
  );
