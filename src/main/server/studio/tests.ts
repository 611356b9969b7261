// A take's tests, and what they can be given: marked points, real doodles and a classifier.
import { Hono } from 'hono';
import type { FigurePoints } from '../../../common/formats/marks.ts';
import { UNMARKED } from '../../../common/measure/index.ts';
import type { Work } from '../../../common/work.ts';
import {
  type Lot,
  type OpenTake,
  openWithKeys,
  readAnnotations,
  readPoints,
  requireTake,
  savePoints,
} from '../../lots/index.ts';
import { exportTests, parentOf, takeTests, trackPoints } from '../../measure/index.ts';
import { replaceClassifier, replaceReferences } from '../../mistakes/index.ts';
import { formatJson, parseAddress } from '../../system/index.ts';
import { holdsOf, inheritedPoints } from '../../vision/index.ts';
import { body, inQuery, job, type StudioEnv, task, typedFolder } from './route.ts';

export const testRoutes = new Hono<StudioEnv>()
  .get('/lots/:lot/tests', inQuery('take'), async (c) => {
    const { lot, measurer } = c.var;
    const { name, clip } = await (await requireTake(lot, c.req.valid('query').take)).open();
    const parent = await parentOf(lot, name);
    for (const take of [parent, name]) if (take !== null) await measurer.ask(lot, take);
    // This comes before the results, so that a page never sees the measuring end and the old results stand.
    const own = measurer.stateOf(lot, name);
    const measuring = own.measuring ?? (parent === null ? null : measurer.stateOf(lot, parent).measuring);
    const { width, height, frames, firstNumber } = clip;
    const picture = { width, height, frames, first_number: firstNumber };
    return c.json({ ...(await takeTests(lot, name)), ...picture, ...own, measuring });
  })
  .post('/lots/:lot/tests', body('tests'), (c) =>
    task(c, 'lot', async () => {
      const { name } = await requireTake(c.var.lot, c.req.valid('json').take);
      await c.var.measurer.ask(c.var.lot, name, { anew: true });
    }),
  )
  .post('/lots/:lot/tests/cancel', (c) => task(c, 'lot', async () => c.var.measurer.cancel(c.var.lot)))
  .get('/lots/:lot/tests.json', inQuery('take'), async (c) =>
    c.body(formatJson(await exportTests(c.var.lot, c.req.valid('query').take, c.req.raw)), 200, {
      'Content-Type': 'application/json',
      'Content-Disposition': 'attachment; filename="tests.json"',
    }),
  )
  .get('/lots/:lot/points', inQuery('take'), async (c) => {
    const { name } = await requireTake(c.var.lot, c.req.valid('query').take);
    return c.json((await readAnnotations(c.var.lot, name)).points ?? UNMARKED);
  })
  .post('/lots/:lot/points', body('pointsChange'), (c) => {
    const { take, points, base } = c.req.valid('json');
    return task(c, 'nothing', () => savePoints(c.var.lot, take, points, base));
  })
  .post('/lots/:lot/points/open', body('points'), (c) =>
    task(c, 'nothing', async (work) => {
      const { lot } = c.var;
      const take = await openWithKeys(lot, c.req.valid('json').take, work);
      const { width, height, frames } = take.clip;
      const points = await readPoints(lot, take);
      const inheritance = points.marks.length > 0 ? null : await inheritanceOf(lot, take, work);
      const { removed_points: removed = null } = await readAnnotations(lot, take.name);
      return { width, height, frames, holds: await holdsOf(take.clip, work), points, inheritance, removed };
    }),
  )
  .post('/lots/:lot/points/track', body('points'), (c) =>
    task(c, 'nothing', async (work) =>
      trackPoints(c.var.lot, await openWithKeys(c.var.lot, c.req.valid('json').take, work), work),
    ),
  )
  // The page shows the address that will be asked, so none is assumed here.
  .post('/references', body('references'), (c) => {
    const { category, file, address = '' } = c.req.valid('json');
    return job(
      c,
      (work) =>
        c.var.uploads.use({ file }, (paths) =>
          replaceReferences({ category, source: paths.file ?? parseAddress(address).href }, work),
        ),
      { label: 'Adding real doodles', subject: category, touches: 'everyLot' },
    );
  })
  .post('/models', body('model'), (c) => {
    const { folder, address = '' } = c.req.valid('json');
    const source = folder === undefined ? parseAddress(address).href : typedFolder(folder);
    return job(c, (work) => replaceClassifier({ source }, work), {
      label: 'Adding a classifier',
      subject: source,
      touches: 'everyLot',
    });
  });

/** The parent take's points, moved to this take's frames, where the parent has any. */
async function inheritanceOf(
  lot: Lot,
  take: OpenTake,
  work: Work,
): Promise<{ take: string; points: FigurePoints } | null> {
  const name = await parentOf(lot, take.name);
  if (name === null || !(await readAnnotations(lot, name)).points?.marks.length) return null;
  const parent = await openWithKeys(lot, name, work);
  const points = await inheritedPoints(await readPoints(lot, parent), parent.clip, take.clip, work);
  return { take: name, points };
}
