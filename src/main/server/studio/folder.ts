// The open folder, and the two ways to make a lot in it.
import { join } from 'node:path';
import { type Context, Hono } from 'hono';
import { parseFolderName } from '../../../common/names.ts';
import { lotKey, testLots } from '../../catalog/index.ts';
import { drawNextShot } from '../../demo/index.ts';
import { createLot, nameUser, rememberAuthor } from '../../lots/index.ts';
import { compare } from '../../review/index.ts';
import { body, inQuery, job, maybeInQuery, type StudioEnv, task, typedFolder, typedRate } from './route.ts';

export const folderRoutes = new Hono<StudioEnv>()
  .get('/folder', maybeInQuery('known'), async (c) => {
    const folder = await c.var.workspace.view(c.req.valid('query').known);
    for (const { key, takes, tests, changed_at } of folder.lots ?? [])
      if (!tests && c.var.measurer.isRecent(changed_at)) measureSoon(c, key, takes.slice(-1));
    return c.json(folder);
  })
  .get('/search', inQuery('q'), (c) => c.json(c.var.workspace.search(c.req.valid('query').q)))
  .get('/lots/:lot', async (c) => {
    const lot = await c.var.workspace.viewLot(c.req.param('lot'));
    const unmeasured = lot.takes.flatMap(({ name, failing_tests }) => (failing_tests ? [] : name));
    measureSoon(c, lot.key, unmeasured);
    return c.json(lot);
  })
  // Not a job: a folder that opened after the user had gone on to something else would take that away.
  .post('/folder', body('folder'), (c) => {
    const { path } = c.req.valid('json');
    const { workspace } = c.var;
    return task(c, 'folder', (work) =>
      path === null ? workspace.openDemo(work) : workspace.openFolder(typedFolder(path), work),
    );
  })
  .post('/user', body('user'), (c) => task(c, 'everyLot', () => nameUser(c.req.valid('json').name)))
  .post('/demo', (c) => task(c, 'folder', drawNextShot))
  .post('/tests', (c) =>
    job(
      c,
      async (work) => ({ problems: (await testLots(c.var.folder.path, { reuse: true }, work)).problems }),
      { label: 'Measuring every lot', touches: 'everyLot', describe: (result) => result },
    ),
  )
  .post('/lots', body('lot'), (c) => {
    const { folder, name, source, masks, design, fps, ...rest } = c.req.valid('json');
    return job(
      c,
      async (work) => {
        const { lot, warnings } = await c.var.uploads.use({ source, masks, design }, (paths) => {
          const path = join(typedFolder(folder), parseFolderName(name));
          return createLot(path, { ...rest, ...paths, fps: typedRate(fps), mustBeNew: true }, work);
        });
        if (work.isFollowed()) await c.var.workspace.include(lot);
        return { key: lotKey(lot.path), path: lot.path, warnings };
      },
      { label: 'Making a lot', subject: name, touches: 'folder' },
    );
  })
  .post('/comparisons', body('comparison'), (c) => {
    const { folder, before, after, source, fps, ...rest } = c.req.valid('json');
    return job(
      c,
      async (work) => {
        const { lot, round } = await c.var.uploads.use({ before, after, source }, (paths) =>
          compare({ ...rest, ...paths, folder: typedFolder(folder), fps: typedRate(fps) }, work),
        );
        if (work.isFollowed()) await c.var.workspace.include(lot);
        await rememberAuthor(rest.author);
        return { key: lotKey(lot.path), path: lot.path, warnings: round.warnings };
      },
      { label: 'Setting up a comparison', touches: 'folder' },
    );
  });

/** A lot that cannot be read says so on its own page. */
function measureSoon(c: Context<StudioEnv>, key: string, takes: string[]): void {
  c.var.folder
    .lot(key)
    .then((lot) => Promise.all(takes.map((take) => c.var.measurer.notice(lot, take))))
    .catch(() => {});
}
