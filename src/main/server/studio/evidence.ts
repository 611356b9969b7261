import { Hono } from 'hono';
import { kindOf, requireEvidence, viewEntry, viewEvidence } from '../../catalog/index.ts';
import { thumbnailOf } from '../../media/index.ts';
import { sendFile } from '../files.ts';
import type { InLot } from './lot-context.ts';

const PICTURE_HEIGHT = 900;
/** A lot's page or script must never run here, where it would have the studio's token. */
const AS_DOWNLOAD = { 'Content-Type': 'application/octet-stream', 'Content-Disposition': 'attachment' };

export function evidenceRoutes(): Hono<InLot> {
  return new Hono<InLot>()
    .get('/entries/:id', async (c) => c.json(await viewEntry(c.var.lot, c.req.param('id'))))
    .get('/evidence', async (c) => c.json(await viewEvidence(c.var.lot, c.req.query('ref') ?? '')))
    .get('/picture', async (c) => {
      const path = await requireEvidence(c.var.lot, c.req.query('ref') ?? '');
      return sendFile(c, await thumbnailOf(path, PICTURE_HEIGHT));
    })
    .get('/file', async (c) => {
      const path = await requireEvidence(c.var.lot, c.req.query('ref') ?? '');
      return sendFile(c, path, kindOf(path) === 'movie' ? {} : AS_DOWNLOAD);
    });
}
