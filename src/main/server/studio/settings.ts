// The Settings page: the user's name, the cache, the models, and the rules of the open folder.
import { basename, dirname } from 'node:path';
import { Hono } from 'hono';
import { Refusal } from '../../../common/refusal.ts';
import { findLots } from '../../catalog/index.ts';
import { modelInUse } from '../../doodles/index.ts';
import { changePolicy, readPeople, readStatedPolicy } from '../../lots/index.ts';
import { cacheUse, pruneCache } from '../../media/index.ts';
import { hasWeights } from '../../subject/index.ts';
import { messageOrThrow } from '../../system/index.ts';
import { body, type StudioEnv, task } from './route.ts';

export const settingsRoutes = new Hono<StudioEnv>()
  .basePath('/settings')
  .get('/', async (c) => {
    const classifier = await modelInUse();
    const policies = await Array.fromAsync(await policyFolders(c.var.folder.path), (folder) =>
      readStatedPolicy(folder).then(
        (policy) => ({ folder, policy, problem: null }),
        (error: unknown) => ({ folder, policy: null, problem: messageOrThrow(error) }),
      ),
    );
    return c.json({
      ...(await readPeople()),
      cache: await cacheUse(),
      has_subject_model: await hasWeights(),
      classifier: classifier && basename(classifier),
      policies,
    });
  })
  .post('/cache/free', (c) => task(c, 'everyLot', () => pruneCache(0)))
  .post('/policy', body('policy'), (c) => {
    const { folder, ...change } = c.req.valid('json');
    return task(c, 'everyLot', async () => {
      if (!(await policyFolders(c.var.folder.path)).includes(folder))
        throw new Refusal(`${folder} holds none of the lots that are open.`);
      await changePolicy(folder, change);
    });
  });

/** A lot follows the rules of the folder that it is in. */
async function policyFolders(open: string): Promise<string[]> {
  const lots = await findLots(open);
  return lots.length > 0 ? [...new Set(lots.map((lot) => dirname(lot)))] : [open];
}
