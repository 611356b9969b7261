// The screenings of the open folder.
import { join } from 'node:path';
import { type Context, Hono } from 'hono';
import { parseFolderName } from '../../../common/names.ts';
import type { HandIn } from '../../../common/screening.ts';
import type { Work } from '../../../common/work.ts';
import * as screenings from '../../screening/index.ts';
import type { Address } from '../../screening/record.ts';
import type { Session } from '../session.ts';
import { withoutUploadFolder } from '../uploads.ts';
import { readRequest, typedFolder } from './requests.ts';

export function screeningRoutes({ workspace, tasks, uploads }: Session): Hono {
  const addressOf = (c: Context): Address => ({
    folder: workspace.folder,
    name: parseFolderName(c.req.param('name') ?? ''),
  });
  const task =
    (run: (address: Address, c: Context, work: Work) => Promise<unknown>) =>
    (c: Context): Response => {
      const address = addressOf(c);
      return tasks.run(c, (work) => run(address, c, work));
    };
  return new Hono()
    .post('/hand-in', (c) =>
      tasks.run(c, async (work): Promise<HandIn> => {
        const { batch, path = '', folder } = await readRequest(c, 'handIn');
        const given = await screenings.readHandIn(
          batch ? await uploads.pathOf(batch) : typedFolder(path),
          work,
        );
        const { shots, ...rest } = await screenings.vetHandIn(given, typedFolder(folder), work);
        return {
          ...rest,
          shots: shots.map((shot) => ({
            ...shot,
            problem: shot.problem && withoutUploadFolder(shot.problem),
          })),
        };
      }),
    )
    .get('/screenings', async (c) => c.json(await screenings.listScreenings(workspace.folder)))
    .get('/screenings/:name', async (c) => c.json(await screenings.viewScreening(addressOf(c))))
    .post(
      '/screenings/:name/import',
      task(async ({ name }, c, work) => {
        const { folder, batch, ...request } = await readRequest(c, 'screeningImport');
        const address = screenings.addressOf(join(typedFolder(folder), name));
        await screenings.importShots(address, request, work);
        if (batch) await uploads.discard(batch);
        if (address.folder !== workspace.folder) await workspace.openFolder(address.folder);
      }),
    )
    .post(
      '/screenings/:name/add',
      task(async (address, c, work) => {
        const { lots } = await readRequest(c, 'screeningLots');
        await screenings.screenLots(address, await Promise.all(lots.map((key) => workspace.lot(key))), work);
      }),
    )
    .post(
      '/screenings/:name/remove',
      task(async (address, c) =>
        screenings.removeShots(address, (await readRequest(c, 'screeningLots')).lots),
      ),
    )
    .post(
      '/screenings/:name/roster',
      task(async (address, c) => {
        const { roster } = await readRequest(c, 'screeningTerms');
        return screenings.checkRoster(roster?.text, (await screenings.readScreening(address)).record.shots);
      }),
    )
    .post(
      '/screenings/:name/open',
      task(async (address, c, work) => {
        await screenings.openScreening(address, await readRequest(c, 'screeningTerms'), work);
      }),
    )
    .post(
      '/screenings/:name/links',
      task(async (address, c) => {
        const audience = await readRequest(c, 'screeningHandOut');
        return (await screenings.inviteAudience(await screenings.readScreening(address), 'link', audience))
          .warnings;
      }),
    )
    .post('/screenings/:name/:files{packets|feedback}', (c) => {
      const [address, files] = [addressOf(c), c.req.param('files')];
      return tasks.run(c, async (work) => {
        const request = await readRequest(c, 'screeningHandOut');
        const [screening, folder] = [
          await screenings.readScreening(address),
          typedFolder(request.folder ?? ''),
        ];
        return files === 'packets'
          ? screenings.writePackets(screening, { ...request, folder }, work)
          : screenings.writeFeedback(screening, folder, work);
      });
    })
    .post(
      '/screenings/:name/close',
      task((address, _, work) => screenings.closeScreening(address, work)),
    )
    .post('/screenings/:name/cancel', task(screenings.cancelScreening));
}
