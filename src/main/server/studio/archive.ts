import { Hono } from 'hono';
import { createBag, restoreBag, verifyBag } from '../../archive/index.ts';
import { findLots } from '../../catalog/index.ts';
import type { Session } from '../session.ts';
import { readRequest, typedFolder } from './requests.ts';

export function archiveRoutes({ workspace, tasks }: Session): Hono {
  return new Hono()
    .post('/create', (c) =>
      tasks.run(c, async (work) => {
        const { lots, output, as_is } = await readRequest(c, 'archive');
        const opened = await Promise.all([...new Set(lots)].map((key) => workspace.lot(key)));
        const isOfFolder = opened.length > 1 || (await findLots(workspace.folder)).length === 1;
        const from = isOfFolder ? [workspace.folder] : [];
        return createBag(opened, typedFolder(output), { asIs: as_is, from }, work);
      }),
    )
    .post('/verify', (c) =>
      tasks.run(c, async (work) => {
        const { bag, key } = await readRequest(c, 'bag');
        return verifyBag(typedFolder(bag), { key }, work);
      }),
    )
    .post('/restore', (c) =>
      tasks.run(c, async (work) => {
        const { bag, output, ...request } = await readRequest(c, 'restoration');
        return restoreBag(typedFolder(bag), typedFolder(output), request, work);
      }),
    );
}
