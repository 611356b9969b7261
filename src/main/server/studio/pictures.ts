// Strips and posters. They live in the cache, and only those that this studio built can be fetched.

import { Hono } from 'hono';
import type { Counterfactuals } from '../../../common/learn/index.ts';
import type { StudioStrip } from '../../../common/strip.ts';
import { lotKey } from '../../catalog/index.ts';
import { runCounterfactuals } from '../../learn/index.ts';
import { buildLotStrip, coverOf, type Lot, labelLotStrip, lotFlipbook, lotPoster } from '../../lots/index.ts';
import { sha256 } from '../../system/index.ts';
import { sendFile } from '../files.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest } from './requests.ts';

export function pictureRoutes({ tasks }: Session): Hono<InLot> {
  const built = new Map<string, string>();
  const offer = (lot: Lot, path: string): string => {
    const name = `${sha256(path).slice(0, 24)}.mp4`;
    built.set(name, path);
    return `api/lots/${lotKey(lot.path)}/strips/${name}`;
  };
  return new Hono<InLot>()
    .get('/strips/:name', (c) => sendFile(c, built.get(c.req.param('name')) ?? null))
    .get('/cover', async (c) => sendFile(c, await coverOf(c.var.lot)))
    .get('/poster', async (c) => sendFile(c, await lotPoster(c.var.lot, c.req.query('take'), c.req.raw)))
    .get('/flipbook', async (c) => sendFile(c, await lotFlipbook(c.var.lot, c.req.query('take'), c.req.raw)))
    .post('/strip', (c) =>
      tasks.runUnasked(c, async (work): Promise<StudioStrip> => {
        const strip = await buildLotStrip(c.var.lot, await readRequest(c, 'strip'), work, true);
        const { path, fps, frames, panels, hasSound, exposures, warnings, inputs } = strip;
        const planes = inputs.flatMap(({ clip }) => clip.planes ?? []);
        return {
          url: offer(c.var.lot, path),
          layout: { fps, frames, panels, hasSound },
          exposures,
          clips: Object.fromEntries(
            inputs.map(({ role, clip }) => [role, { frames: clip.frames, keys: clip.keys }]),
          ),
          planes: [...new Map(planes.map((plane) => [plane.id, plane])).values()],
          warnings,
        };
      }),
    )
    .post('/counterfactuals', (c) =>
      tasks.run(c, async (work): Promise<Counterfactuals> => {
        const { lot } = c.var;
        const { take, cases } = await runCounterfactuals(lot, (await readRequest(c, 'tests')).take, work);
        return { take, cases: cases.map((each) => ({ ...each, clip: each.clip && offer(lot, each.clip) })) };
      }),
    )
    .post('/labelled-strip', (c) =>
      tasks.run(c, async (work) => ({
        url: offer(c.var.lot, await labelLotStrip(c.var.lot, await readRequest(c, 'strip'), work)),
      })),
    );
}
