// Streams, strips and posters. Only those that this studio has offered to its page can be fetched.
import { basename, extname } from 'node:path';
import { type Context, Hono } from 'hono';
import { parseWhole } from '../../../common/numbers.ts';
import type { PlayedPanels, StudioPanels } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import { runCounterfactuals } from '../../learn/index.ts';
import {
  coverOf,
  expectRevision,
  gridPanels,
  labelLotStrip,
  lotFlipbook,
  lotPanels,
  lotPoster,
} from '../../lots/index.ts';
import { findHolds, planStreams, type StripRequest } from '../../media/index.ts';
import { sha256 } from '../../system/index.ts';
import { sendFile } from '../files.ts';
import { body, job, maybeInQuery, type StudioEnv, task } from './route.ts';
import { streamRoutes } from './streams.ts';

export const pictureRoutes = new Hono<StudioEnv>()
  .get('/strips/:name', (c) => sendFile(c, c.var.strips.get(c.req.param('name')) ?? null))
  .route(
    '/streams',
    streamRoutes<StudioEnv>((c, name) => c.var.streams.get(name)),
  )
  .get('/lots/:lot/cover', async (c) => sendFile(c, await coverOf(c.var.lot)))
  .get('/lots/:lot/poster', maybeInQuery('take'), async (c) =>
    sendFile(c, await lotPoster(c.var.lot, c.req.valid('query').take, c.req.raw)),
  )
  .get('/lots/:lot/poster/:frame', async (c) =>
    sendFile(c, await lotPoster(c.var.lot, undefined, c.req.raw, parseWhole(c.req.param('frame')))),
  )
  .get('/lots/:lot/flipbook', maybeInQuery('take'), async (c) =>
    sendFile(c, await lotFlipbook(c.var.lot, c.req.valid('query').take, c.req.raw)),
  )
  .post('/lots/:lot/streams', body('strip'), maybeInQuery('holds'), (c) =>
    task(c, 'nothing', async (work): Promise<StudioPanels> => {
      const request = await lotPanels(c.var.lot, c.req.valid('json'), work);
      const planes = request.inputs.flatMap(({ clip }) => clip.planes ?? []);
      const panels = await offerPanels(c, request, work);
      const newer = request.inputs.find(({ role }) => role === 'after');
      if (newer && c.req.query('holds')) void expectRevision(newer.clip);
      return {
        ...panels,
        clips: Object.fromEntries(
          request.inputs.map(({ role, clip }) => [
            role,
            { frames: clip.frames, keys: clip.keys, isMatrixAssumed: clip.coding.isMatrixAssumed },
          ]),
        ),
        planes: [...new Map(planes.map((plane) => [plane.id, plane])).values()],
      };
    }),
  )
  .post('/lots/:lot/grid', body('grid'), maybeInQuery('holds'), (c) =>
    task(c, 'nothing', async (work) =>
      offerPanels(c, await gridPanels(c.var.lot, c.req.valid('json').takes, work), work),
    ),
  )
  .post('/lots/:lot/counterfactuals', body('tests'), (c) =>
    task(c, 'nothing', async (work) => {
      const { take, cases } = await runCounterfactuals(c.var.lot, c.req.valid('json').take, work);
      return { take, cases: cases.map((each) => ({ ...each, clip: each.clip && offer(c, each.clip) })) };
    }),
  )
  .post('/lots/:lot/labelled-strip', body('strip'), (c) =>
    job(c, async (work) => ({ url: offer(c, await labelLotStrip(c.var.lot, c.req.valid('json'), work)) }), {
      label: 'Labelling a strip',
      touches: 'nothing',
      describe: ({ url }) => ({ download: { url, name: `${basename(c.var.lot.path)}.mp4` } }),
    }),
  );

async function offerPanels<Role extends string>(
  c: Context<StudioEnv>,
  request: StripRequest<Role>,
  work: Work,
): Promise<PlayedPanels<Role>> {
  if (c.req.query('holds')) await findHolds(request, work);
  const { streams, sound, waveform, ...timeline } = await planStreams(request, work);
  for (const { name, source } of streams) c.var.streams.set(name, source);
  const panels = streams.map(({ role, name, stream }) => [role, { ...stream, url: `api/streams/${name}` }]);
  return {
    ...timeline,
    streams: { panels: Object.fromEntries(panels), sound: sound && offer(c, sound), waveform },
  };
}

/** Lets the page fetch a file in the cache, and returns its URL. */
export function offer(c: Context<StudioEnv>, path: string): string {
  const name = `${sha256(path).slice(0, 24)}${extname(path)}`;
  c.var.strips.set(name, path);
  return `api/strips/${name}`;
}
