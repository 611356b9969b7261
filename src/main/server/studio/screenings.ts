// The screenings of the open folder.
import { join } from 'node:path';
import { type Context, Hono } from 'hono';
import { parseFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { HandedOut } from '../../../common/review/index.ts';
import {
  addressOf,
  cancelScreening,
  checkHandIn,
  checkRoster,
  closeScreening,
  importShots,
  inviteAudience,
  listScreenings,
  openScreening,
  readHandIn,
  readScreening,
  removeShots,
  type ScreeningAddress,
  screenLots,
  viewScreening,
  writeFeedback,
  writePackets,
} from '../../screening/index.ts';
import { isInside } from '../../system/index.ts';
import type { JobOutcome } from '../jobs.ts';
import { withoutUploadFolder } from '../uploads.ts';
import { body, job, type StudioEnv, task, typedFolder } from './route.ts';

export const screeningRoutes = new Hono<StudioEnv>()
  // An upload is kept, since the shots are imported from it once they have been corrected.
  .post('/hand-in', body('handIn'), (c) =>
    task(c, 'nothing', async (work) => {
      const { batch, path = '', folder } = c.req.valid('json');
      const given = await readHandIn(batch ? await c.var.uploads.pathOf(batch) : typedFolder(path), work);
      const handIn = await checkHandIn(given, typedFolder(folder), work);
      for (const shot of handIn.shots) shot.problem &&= withoutUploadFolder(shot.problem);
      return handIn;
    }),
  )
  .get('/screenings', async (c) => c.json(await listScreenings(c.var.folder.path)))
  .get('/screenings/:name', async (c) => c.json({ ...(await viewScreening(named(c))), name: listedName(c) }))
  .post('/screenings/:name/import', body('screeningImport'), (c) => {
    const { folder, batch, ...request } = c.req.valid('json');
    const { uploads, workspace } = c.var;
    const address = addressOf(join(typedFolder(folder), listedName(c)));
    return job(
      c,
      async (work) => {
        await importShots(address, request, work);
        if (batch) await uploads.discard(batch);
        if (work.isFollowed() && address.folder !== workspace.folder)
          await workspace.openFolder(address.folder);
      },
      { ...about(c, 'Importing a hand-in'), describe: () => ({ path: address.folder }) },
    );
  })
  .post('/screenings/:name/add', body('screeningLots'), async (c) => {
    const lots = await Promise.all(c.req.valid('json').lots.map((key) => c.var.folder.lot(key)));
    return job(c, (work) => screenLots(named(c), lots, work), about(c, 'Adding shots'));
  })
  .post('/screenings/:name/remove', body('screeningLots'), (c) =>
    task(c, 'screenings', () => removeShots(named(c), c.req.valid('json').lots)),
  )
  .post('/screenings/:name/roster', body('screeningTerms'), (c) =>
    task(c, 'nothing', async () =>
      checkRoster(c.req.valid('json').roster?.text, (await readScreening(named(c))).record.shots),
    ),
  )
  .post('/screenings/:name/open', body('screeningTerms'), (c) =>
    job(c, (work) => openScreening(named(c), c.req.valid('json'), work), about(c, 'Opening the rounds')),
  )
  .post('/screenings/:name/links', body('screeningHandOut'), (c) =>
    task(c, 'invitations', async () => {
      await inviteAudience(await readScreening(named(c)), 'link', c.req.valid('json'));
    }),
  )
  .post('/screenings/:name/packets', body('screeningHandOut'), (c) => {
    const { folder = '', ...audience } = c.req.valid('json');
    const request = { ...audience, folder: typedFolder(folder) };
    return job(c, async (work) => writePackets(await readScreening(named(c)), request, work), {
      ...about(c, 'Saving packets'),
      describe: describeFiles,
    });
  })
  .post('/screenings/:name/feedback', body('screeningHandOut'), (c) => {
    const folder = typedFolder(c.req.valid('json').folder ?? '');
    return job(c, async (work) => writeFeedback(await readScreening(named(c)), folder, work), {
      ...about(c, 'Saving feedback'),
      describe: describeFiles,
    });
  })
  .post('/screenings/:name/close', body('closing'), (c) =>
    job(c, (work) => closeScreening(named(c), c.req.valid('json').waive, work), {
      ...about(c, 'Closing the rounds'),
      describe: (problems) => ({ problems }),
    }),
  )
  .post('/screenings/:name/cancel', (c) =>
    job(c, () => cancelScreening(named(c)), about(c, 'Cancelling the rounds')),
  );

/** As the list gives it, which may start with a folder. */
function listedName(c: Context<StudioEnv>): string {
  return (c.req.param('name') ?? '').split('/').map(parseFolderName).join('/');
}

function named(c: Context<StudioEnv>): ScreeningAddress {
  const address = addressOf(join(c.var.folder.path, listedName(c)));
  if (isInside(c.var.folder.path, join(address.folder, address.name))) return address;
  throw new Refusal(`"${listedName(c)}" leads out of the open folder. Open its own folder instead.`);
}

function about(
  c: Context<StudioEnv>,
  label: string,
): { label: string; subject: string; touches: 'screenings' } {
  return { label, subject: named(c).name, touches: 'screenings' };
}

function describeFiles({ folder, warnings, problems }: HandedOut): JobOutcome {
  return { path: folder, warnings, problems };
}
