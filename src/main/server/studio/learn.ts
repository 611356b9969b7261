// What the open folder's ledgers have to teach.
import { join } from 'node:path';
import { Hono } from 'hono';
import { exportPairs, improve, preferenceReport, previewPairs } from '../../learn/index.ts';
import { body, job, type StudioEnv, task, typedFolder } from './route.ts';

export const learnRoutes = new Hono<StudioEnv>()
  .post('/improve', (c) => task(c, 'nothing', (work) => improve(c.var.folder.path, undefined, work)))
  .post('/improve/move', body('improvement'), (c) =>
    job(c, (work) => improve(c.var.folder.path, c.req.valid('json'), work), {
      label: 'Moving an improvement on',
      touches: 'everyLot',
      describe: () => ({ page: '/learn' }),
    }),
  )
  .post('/pairs', body('pairs'), (c) => {
    const { seed, held_out_percent: heldOutPercent } = c.req.valid('json');
    return task(c, 'nothing', (work) => previewPairs(c.var.folder.path, { seed, heldOutPercent }, work));
  })
  .post('/preference', body('pairs'), (c) => {
    const { seed, held_out_percent: heldOutPercent } = c.req.valid('json');
    return task(c, 'everyLot', (work) => preferenceReport(c.var.folder.path, { seed, heldOutPercent }, work));
  })
  .post('/pairs/export', body('pairsExport'), (c) => {
    const { folder, seed, held_out_percent: heldOutPercent } = c.req.valid('json');
    const { path } = c.var.folder;
    const output = join(typedFolder(folder), `${c.var.workspace.name}-pairs`);
    return job(c, (work) => exportPairs(path, output, { seed, heldOutPercent }, work), {
      label: 'Exporting pairs',
      touches: 'nothing',
    });
  });
