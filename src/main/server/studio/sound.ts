// A lot's soundtrack.

import { Hono } from 'hono';
import { binSoundtrack, replaceSoundtrack } from '../../mistakes/index.ts';
import { body, job, type StudioEnv, task } from './route.ts';

export const soundRoutes = new Hono<StudioEnv>()
  .basePath('/lots/:lot/sound')
  .post('/', body('sound'), (c) => {
    const { lot, uploads } = c.var;
    const { media, offset } = c.req.valid('json');
    if (media === undefined) return task(c, 'lot', () => replaceSoundtrack(lot, { offset }));
    return job(
      c,
      (work) => uploads.use({ media }, (paths) => replaceSoundtrack(lot, { ...paths, offset }, work)),
      {
        label: 'Adding the soundtrack',
        touches: 'bin',
      },
    );
  })
  .post('/remove', (c) => task(c, 'bin', () => binSoundtrack(c.var.lot)));
