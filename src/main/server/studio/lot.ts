// One lot: its footage, its ledger, and the files that the ledger cites.
import { Hono } from 'hono';
import { checkLot, kindOf, requireEvidence, viewEntry, viewEvidence } from '../../catalog/index.ts';
import { anchorLedger, recordFile, recoverLedger } from '../../ledger/index.ts';
import {
  acceptLedger,
  alignLot,
  createLot,
  editSourceRecord,
  extendHistory,
  ledgerFile,
  lotFile,
  rejectSource,
  setCategory,
} from '../../lots/index.ts';
import { thumbnailOf } from '../../media/index.ts';
import { sendFile } from '../files.ts';
import { body, inQuery, job, type StudioEnv, task, typedRate } from './route.ts';

const PICTURE_HEIGHT = 900;
/** A lot's page or script must never run here, where it would have the studio's token. */
const AS_DOWNLOAD = { 'Content-Type': 'application/octet-stream', 'Content-Disposition': 'attachment' };

export const lotRoutes = new Hono<StudioEnv>()
  .basePath('/lots/:lot')
  .post('/footage', body('footage'), (c) => {
    const { source, masks, design, fps, ...reference } = c.req.valid('json');
    return job(
      c,
      async (work) => {
        const { warnings } = await c.var.uploads.use({ source, masks, design }, (paths) =>
          createLot(c.var.lot.path, { ...paths, ...reference, fps: typedRate(fps) }, work),
        );
        return { warnings };
      },
      { label: source ? 'Adding footage' : 'Adding masks', touches: 'lot' },
    );
  })
  .post('/category', body('category'), (c) =>
    task(c, 'lot', async () => {
      const { category, design } = c.req.valid('json');
      if (design) await c.var.uploads.use({ design }, (paths) => createLot(c.var.lot.path, paths));
      await setCategory(c.var.lot, category);
    }),
  )
  .post('/source', body('sourceRecord'), (c) =>
    task(c, 'lot', () => editSourceRecord(c.var.lot, c.req.valid('json'))),
  )
  .post('/source/reject', body('rejection'), (c) =>
    task(c, 'lot', () => rejectSource(c.var.lot, c.req.valid('json').reason)),
  )
  .post('/alignment', body('alignment'), (c) =>
    task(c, 'lot', () => alignLot(c.var.lot, c.req.valid('json'))),
  )
  .post('/check', (c) => task(c, 'nothing', (work) => checkLot(c.var.lot, work)))
  .get('/ledger/anchor', async (c) =>
    c.json(await anchorLedger(await lotFile(c.var.lot, ledgerFile(c.var.lot)))),
  )
  .post('/ledger/record', body('entry'), (c) =>
    task(c, 'lot', () =>
      c.var.uploads.use({ ...c.req.valid('json') }, ({ input }) =>
        extendHistory(c.var.lot, (ledger) => recordFile(ledger, input)),
      ),
    ),
  )
  .post('/ledger/recover', (c) =>
    task(c, 'lot', async () => recoverLedger(await lotFile(c.var.lot, ledgerFile(c.var.lot)))),
  )
  .post('/ledger/accept', (c) => task(c, 'lot', () => acceptLedger(c.var.lot)))
  .get('/entries/:id', async (c) => c.json(await viewEntry(c.var.lot, c.req.param('id'))))
  .get('/evidence', inQuery('ref'), async (c) =>
    c.json(await viewEvidence(c.var.lot, c.req.valid('query').ref)),
  )
  .get('/picture', inQuery('ref'), async (c) => {
    const path = await requireEvidence(c.var.lot, c.req.valid('query').ref);
    return sendFile(c, await thumbnailOf(path, PICTURE_HEIGHT));
  })
  .get('/file', inQuery('ref'), async (c) => {
    const path = await requireEvidence(c.var.lot, c.req.valid('query').ref);
    return sendFile(c, path, kindOf(path) === 'movie' ? {} : AS_DOWNLOAD);
  });
