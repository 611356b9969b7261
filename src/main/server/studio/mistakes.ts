// Removing, renaming and replacing, and the bin that undoes them.

import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Hono } from 'hono';
import { lotKey } from '../../catalog/index.ts';
import { modelInUse, referencesPath } from '../../doodles/index.ts';
import { changeItem, recordedCategory, saveLabel } from '../../lots/index.ts';
import {
  emptyBin,
  listBin,
  removeClassifier,
  removeLot,
  removeReferences,
  removeTake,
  renameLot,
  replaceParts,
  restoreFromBin,
} from '../../mistakes/index.ts';
import { body, job, type StudioEnv, task, typedRate } from './route.ts';

export const mistakeRoutes = new Hono<StudioEnv>()
  .get('/bin', async (c) => c.json(await listBin(c.var.folder.path)))
  .post('/bin/restore', body('named'), (c) =>
    task(c, 'bin', () => restoreFromBin(c.var.folder.path, c.req.valid('json').name)),
  )
  .post('/bin/empty', body('emptying'), (c) =>
    task(c, 'bin', () => emptyBin(c.var.folder.path, c.req.valid('json').ids)),
  )
  .post('/references/remove', body('named'), (c) =>
    task(c, 'bin', () => removeReferences(c.req.valid('json').name)),
  )
  .post('/models/remove', body('named'), (c) =>
    task(c, 'bin', () => removeClassifier(c.req.valid('json').name)),
  )
  .get('/lots/:lot/standards', async (c) => {
    const [category, model] = [await recordedCategory(c.var.lot), await modelInUse()];
    const references = category && existsSync(referencesPath(category)) ? category : null;
    return c.json({ references, classifier: model && basename(model) });
  })
  .post('/lots/:lot/takes/remove', body('named'), (c) =>
    task(c, 'bin', () => removeTake(c.var.lot, c.req.valid('json').name)),
  )
  .post('/lots/:lot/takes/label', body('label'), (c) => {
    const { take, label } = c.req.valid('json');
    return task(c, 'lot', () => saveLabel(c.var.lot, take, label));
  })
  .post('/lots/:lot/replace', body('footage'), (c) => {
    const { source, masks, design, fps, ...reference } = c.req.valid('json');
    return job(
      c,
      (work) =>
        c.var.uploads.use({ source, masks, design }, (paths) =>
          replaceParts(c.var.lot, { ...paths, ...reference, fps: typedRate(fps) }, work),
        ),
      { label: `Replacing the ${source ? 'footage' : masks ? 'masks' : 'doodle'}`, touches: 'bin' },
    );
  })
  .post('/lots/:lot/rename', body('renaming'), (c) => {
    const { lot, folder, workspace } = c.var;
    const { stage, ...names } = c.req.valid('json');
    return task(c, 'folder', async () => {
      const renamed = await renameLot(lot, names);
      await changeItem(renamed, { stage: stage ?? undefined });
      if (folder.path === lot.path) await workspace.openFolder(renamed.path);
      return { key: lotKey(renamed.path) };
    });
  })
  .post('/lots/:lot/remove', (c) => {
    const { lot, folder, workspace } = c.var;
    return task(c, 'folder', async () => {
      const removed = await removeLot(lot.path);
      if (folder.path === lot.path) await workspace.openFolder(dirname(lot.path));
      return removed;
    });
  });
