// One lot: its footage, and checking it.
import { Hono } from 'hono';
import { checkLot } from '../../catalog/index.ts';
import { alignLot, createLot, editSourceRecord, rejectSource, setCategory } from '../../lots/index.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest, typedRate } from './requests.ts';

export function lotRoutes({ tasks, uploads }: Session): Hono<InLot> {
  return new Hono<InLot>()
    .post('/footage', (c) =>
      tasks.run(c, async (work) => {
        const { source, masks, design, fps, ...reference } = await readRequest(c, 'footage');
        const { warnings } = await uploads.use({ source, masks, design }, (paths) =>
          createLot(c.var.lot.path, { ...paths, ...reference, fps: typedRate(fps) }, work),
        );
        return { warnings };
      }),
    )
    .post('/category', (c) =>
      tasks.run(c, async (work) => {
        const { category, design } = await readRequest(c, 'category');
        if (design) await uploads.use({ design }, (paths) => createLot(c.var.lot.path, paths, work));
        await setCategory(c.var.lot, category);
      }),
    )
    .post('/source', (c) =>
      tasks.run(c, async () => editSourceRecord(c.var.lot, await readRequest(c, 'sourceRecord'))),
    )
    .post('/source/reject', (c) =>
      tasks.run(c, async () => rejectSource(c.var.lot, (await readRequest(c, 'rejection')).reason)),
    )
    .post('/alignment', (c) =>
      tasks.run(c, async () => alignLot(c.var.lot, await readRequest(c, 'alignment'))),
    )
    .post('/check', (c) => tasks.runUnasked(c, (work) => checkLot(c.var.lot, work)));
}
