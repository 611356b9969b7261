// The screenings of the open folder.
import { join } from 'node:path';
import { type Context, Hono } from 'hono';
import { parseFolderName } from '../../../common/names.ts';
import type { HandIn } from '../../../common/review/index.ts';
import type { Work } from '../../../common/work.ts';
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
import type { Session } from '../session.ts';
import { withoutUploadFolder } from '../uploads.ts';
import { readRequest, typedFolder } from './requests.ts';

type Step = (address: ScreeningAddress, c: Context, work: Work, session: Session) => Promise<unknown>;

/** By the last part of each one's route. */
const STEPS: Record<string, Step> = {
  async import({ name }, c, work, { uploads, workspace }): Promise<void> {
    const { folder, batch, ...request } = await readRequest(c, 'screeningImport');
    const address = addressOf(join(typedFolder(folder), name));
    await importShots(address, request, work);
    if (batch) await uploads.discard(batch);
    if (address.folder !== workspace.folder) await workspace.openFolder(address.folder);
  },
  async add(address, c, work, { workspace }): Promise<unknown> {
    const { lots } = await readRequest(c, 'screeningLots');
    return screenLots(address, await Promise.all(lots.map((key) => workspace.lot(key))), work);
  },
  async remove(address, c): Promise<void> {
    return removeShots(address, (await readRequest(c, 'screeningLots')).lots);
  },
  async roster(address, c): Promise<unknown> {
    const { roster } = await readRequest(c, 'screeningTerms');
    return checkRoster(roster?.text, (await readScreening(address)).record.shots);
  },
  async open(address, c, work): Promise<unknown> {
    return openScreening(address, await readRequest(c, 'screeningTerms'), work);
  },
  async links(address, c): Promise<void> {
    const audience = await readRequest(c, 'screeningHandOut');
    await inviteAudience(await readScreening(address), 'link', audience);
  },
  async packets(address, c, work): Promise<unknown> {
    const { folder = '', ...audience } = await readRequest(c, 'screeningHandOut');
    const request = { ...audience, folder: typedFolder(folder) };
    return writePackets(await readScreening(address), request, work);
  },
  async feedback(address, c, work): Promise<unknown> {
    const { folder = '' } = await readRequest(c, 'screeningHandOut');
    return writeFeedback(await readScreening(address), typedFolder(folder), work);
  },
  close: (address, _, work): Promise<unknown> => closeScreening(address, undefined, work),
  async waive(address, c, work): Promise<unknown> {
    return closeScreening(address, (await readRequest(c, 'closing')).waive, work);
  },
  cancel: cancelScreening,
};

export function screeningRoutes(session: Session): Hono {
  const { workspace, tasks } = session;
  const addressOf = (c: Context): ScreeningAddress => ({
    folder: workspace.folder,
    name: parseFolderName(c.req.param('name') ?? ''),
  });
  const routes = new Hono()
    .post('/hand-in', (c) => tasks.run(c, (work) => understand(c, work, session)))
    .get('/screenings', async (c) => c.json(await listScreenings(workspace.folder)))
    .get('/screenings/:name', async (c) => c.json(await viewScreening(addressOf(c))));
  for (const [name, step] of Object.entries(STEPS)) {
    routes.post(`/screenings/:name/${name}`, (c) => {
      const address = addressOf(c);
      return tasks.run(c, (work) => step(address, c, work, session));
    });
  }
  return routes;
}

/** An upload is kept, since the shots are imported from it once they have been corrected. */
async function understand(c: Context, work: Work, { uploads }: Session): Promise<HandIn> {
  const { batch, path = '', folder } = await readRequest(c, 'handIn');
  const given = await readHandIn(batch ? await uploads.pathOf(batch) : typedFolder(path), work);
  const handIn = await checkHandIn(given, typedFolder(folder), work);
  for (const shot of handIn.shots) shot.problem &&= withoutUploadFolder(shot.problem);
  return handIn;
}
