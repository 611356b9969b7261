import { Hono } from 'hono';
import {
  findMark,
  marksInLot,
  marksOfRound,
  paintMark,
  paintOverlay,
  zipSketches,
} from '../../marks/index.ts';
import type { InLot } from './lot-context.ts';

const THUMBNAIL_HEIGHT = 240;

export function criticMarkRoutes(): Hono<InLot> {
  return new Hono<InLot>()
    .get('/critic-marks', async (c) => c.json(await marksInLot(c.var.lot)))
    .get('/sketches.zip', async (c) => {
      const takes = c.req.queries('take') ?? [];
      const marks = await marksInLot(c.var.lot);
      const wanted = marks.filter(({ place }) => !place?.take || takes.includes(place.take));
      const zip = await zipSketches(c.var.lot, wanted, c.req.raw);
      return c.body(new Uint8Array(zip), 200, { 'Content-Type': 'application/zip' });
    })
    .get('/rounds/:round/marks', async (c) => c.json(await marksOfRound(c.var.lot, c.req.param('round'))))
    .get('/critic-marks/:id/:picture{thumbnail|overlay}', async (c) => {
      const { id, picture } = c.req.param();
      const mark = await findMark(c.var.lot, id);
      if (!mark) return c.notFound();
      const png = await (picture === 'overlay'
        ? paintOverlay(c.var.lot, mark.place, c.req.raw)
        : paintMark(c.var.lot, mark.place, THUMBNAIL_HEIGHT, c.req.raw));
      return c.body(new Uint8Array(png), 200, { 'Content-Type': 'image/png' });
    });
}
