// The open folder, and the two ways to make a lot in it.

import { join } from 'node:path';
import { Hono } from 'hono';
import type { MadeLot } from '../../../common/lot.ts';
import { parseFolderName } from '../../../common/names.ts';
import { lotKey, testLots } from '../../catalog/index.ts';
import { drawNextShot } from '../../demo/index.ts';
import { createLot, nameUser, rememberAuthor } from '../../lots/index.ts';
import { compare } from '../../review/index.ts';
import type { Session } from '../session.ts';
import { readRequest, typedFolder, typedRate } from './requests.ts';

export function folderRoutes({ workspace, tasks, measurer, uploads }: Session): Hono {
  /** A lot that cannot be read says so on its own page. */
  const notice = (key: string, takes: string[]): void =>
    void workspace
      .lot(key)
      .then((lot) => Promise.all(takes.map((take) => measurer.notice(lot, take))))
      .catch(() => {});
  return new Hono()
    .get('/folder', async (c) => {
      const folder = await workspace.view(c.req.query('known'));
      for (const { key, takes, tests, changed_at } of folder.lots ?? [])
        if (!tests && measurer.isRecent(changed_at)) notice(key, takes.slice(-1));
      return c.json(folder);
    })
    .get('/search', (c) => c.json(workspace.search(c.req.query('q') ?? '')))
    .post('/folder', (c) =>
      tasks.run(c, async (work) => {
        const { path } = await readRequest(c, 'folder');
        await (path === null ? workspace.openDemo(work) : workspace.openFolder(typedFolder(path), work));
      }),
    )
    .post('/user', (c) => tasks.run(c, async () => nameUser((await readRequest(c, 'user')).name)))
    .post('/tests', (c) =>
      tasks.run(c, async (work) => ({
        problems: (await testLots(workspace.folder, { reuse: true }, work)).problems,
      })),
    )
    .post('/demo', (c) => tasks.runUnasked(c, drawNextShot))
    .get('/lots/:lot', async (c) => {
      const lot = await workspace.viewLot(c.req.param('lot'));
      notice(
        lot.key,
        lot.takes.flatMap(({ name, failing_tests }) => (failing_tests ? [] : name)),
      );
      return c.json(lot);
    })
    .post('/lots', (c) =>
      tasks.run(c, async (work): Promise<MadeLot> => {
        const { folder, name, source, masks, design, fps, ...rest } = await readRequest(c, 'lot');
        const { lot, warnings } = await uploads.use({ source, masks, design }, (paths) => {
          const path = join(typedFolder(folder), parseFolderName(name));
          return createLot(path, { ...rest, ...paths, fps: typedRate(fps), mustBeNew: true }, work);
        });
        await workspace.include(lot);
        return { key: lotKey(lot.path), warnings };
      }),
    )
    .post('/comparisons', (c) =>
      tasks.run(c, async (work): Promise<MadeLot> => {
        const { folder, before, after, source, fps, ...rest } = await readRequest(c, 'comparison');
        const { lot, round } = await uploads.use({ before, after, source }, (paths) =>
          compare({ ...rest, ...paths, folder: typedFolder(folder), fps: typedRate(fps) }, work),
        );
        await workspace.include(lot);
        await rememberAuthor(rest.author);
        return { key: lotKey(lot.path), warnings: round.warnings };
      }),
    );
}
