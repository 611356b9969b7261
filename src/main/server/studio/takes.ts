// Adding work to a lot: takes, drafts, retimings, keys and holds.

import { Hono } from 'hono';
import { Refusal } from '../../../common/refusal.ts';
import {
  addTake,
  findDrawings,
  followExports,
  keepDraft,
  readExports,
  rememberAuthor,
  retimeTake,
  saveHolds,
  saveKeys,
  saveMatrix,
  settleDraft,
} from '../../lots/index.ts';
import { body, inQuery, job, type StudioEnv, task, typedFolder, typedRate } from './route.ts';

export const takeRoutes = new Hono<StudioEnv>()
  .basePath('/lots/:lot')
  .post('/takes', body('take'), (c) => {
    const { lot, uploads } = c.var;
    const { media, poses, camera, draft, beside, fps, key_numbers, ...rest } = c.req.valid('json');
    return job(
      c,
      (work) =>
        uploads.use({ media, poses, camera }, async (paths) => {
          const take = { ...rest, ...paths, fps: typedRate(fps), keyNumbers: key_numbers };
          if (draft === undefined && paths.media === undefined)
            throw new Refusal("Choose the take's pictures first.");
          const added = await (draft === undefined
            ? addTake(lot, { ...take, media: paths.media as string }, work)
            : keepDraft(lot, draft, { ...take, beside }, work));
          await rememberAuthor(rest.author);
          return added;
        }),
      { label: `Adding the take "${rest.name}"`, touches: 'lot' },
    );
  })
  .get('/drawings', inQuery('take'), async (c) =>
    c.json(await findDrawings(c.var.lot, c.req.valid('query').take, c.req.raw)),
  )
  .post('/retimings', body('retiming'), (c) => {
    const request = c.req.valid('json');
    return job(
      c,
      async (work) => {
        const added = await retimeTake(c.var.lot, request, work);
        await rememberAuthor(request.author);
        return added;
      },
      { label: `Saving the take "${request.name}"`, touches: 'lot' },
    );
  })
  .post('/keys', body('keys'), (c) => {
    const { take, keys, base } = c.req.valid('json');
    return task(c, 'lotView', () => saveKeys(c.var.lot, take, keys, base));
  })
  .post('/matrix', body('matrix'), (c) => {
    const { take, matrix } = c.req.valid('json');
    return task(c, 'lot', () => saveMatrix(c.var.lot, take, matrix));
  })
  .post('/holds', body('holds'), (c) => task(c, 'lotView', () => saveHolds(c.var.lot, c.req.valid('json'))))
  .get('/exports', async (c) => c.json(await readExports(c.var.lot)))
  .post('/exports', body('exports'), (c) =>
    task(c, 'lot', async () => {
      const { folder, handled } = c.req.valid('json');
      if (folder !== undefined) await followExports(c.var.lot, folder === null ? null : typedFolder(folder));
      if (handled !== undefined) await settleDraft(c.var.lot, handled);
    }),
  );
