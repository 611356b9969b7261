// The open folder as a film: its cut, each shot's pictures and sound, and changes to its order.
import { Hono } from 'hono';
import type { Conformed, ShotStream } from '../../../common/film.ts';
import type { Work } from '../../../common/work.ts';
import {
  conformFilm,
  filmTrackSamples,
  leaveOutShot,
  markSeen,
  moveShot,
  openShot,
  resetFilm,
  shotSamples,
  trimShot,
  undoFilmChange,
} from '../../film/index.ts';
import { wholeStream } from '../../media/index.ts';
import { removeFilmSound, setFilmSound } from '../../mistakes/index.ts';
import { messageOrThrow } from '../../system/index.ts';
import { offer } from './pictures.ts';
import { body, job, maybeInQuery, type StudioEnv, task } from './route.ts';

export const filmRoutes = new Hono<StudioEnv>()
  .get('/film', maybeInQuery('known'), async (c) =>
    c.json(await c.var.workspace.viewFilm(c.req.valid('query').known)),
  )
  // Unlike the lot's own page, this starts no measuring, which would compete with playback at every cut.
  .get('/film/lots/:lot', async (c) => c.json(await c.var.workspace.viewLot(c.req.param('lot'))))
  .post('/film/stream', body('shotStream'), (c) => {
    const { lot: key, take, is_slate, seconds } = c.req.valid('json');
    return task(c, 'nothing', async (work): Promise<ShotStream> => {
      const lot = key === undefined ? null : await c.var.folder.lot(key);
      const picture = lot && !is_slate ? await openShot(lot, take, work) : null;
      const opened = picture && wholeStream(picture);
      if (opened) c.var.streams.set(opened.name, opened.source);
      const pictures = opened && { ...opened.stream, url: `api/streams/${opened.name}` };
      try {
        const track = await filmTrackSamples(c.var.folder.path, work);
        const heard = track ?? (lot && (await shotSamples(lot, picture, seconds, work)));
        if (!heard) return { pictures, sound: null };
        const { path, firstByte, samples } = heard;
        return { pictures, sound: { url: offer(c, path), firstByte, samples, isFilms: track !== null } };
      } catch (error) {
        return { pictures, sound: null, failure: messageOrThrow(error) };
      }
    });
  })
  .post('/film/move', body('shotMove'), (c) => {
    const { shot, before } = c.req.valid('json');
    return task(c, 'film', () => moveShot(c.var.folder.path, shot, before));
  })
  .post('/film/trim', body('shotTrim'), (c) => {
    const { shot, trim } = c.req.valid('json');
    return task(c, 'film', () => trimShot(c.var.folder.path, shot, trim));
  })
  .post('/film/leave-out', body('shot'), (c) =>
    task(c, 'film', () => leaveOutShot(c.var.folder.path, c.req.valid('json').shot)),
  )
  .post('/film/reset', (c) => task(c, 'film', () => resetFilm(c.var.folder.path)))
  .post('/film/undo', (c) => task(c, 'film', () => undoFilmChange(c.var.folder.path)))
  .post('/film/seen', body('seen'), (c) =>
    task(c, 'film', () => markSeen(c.var.folder.path, c.req.valid('json').takes)),
  )
  .post('/film/sound', body('sound'), (c) => {
    const { media, offset } = c.req.valid('json');
    const set = (work: Work): ReturnType<typeof setFilmSound> =>
      c.var.uploads.use({ media }, (paths) => setFilmSound(c.var.folder.path, { ...paths, offset }, work));
    return media === undefined
      ? task(c, 'film', set)
      : job(c, set, { label: "Adding the film's sound", touches: 'bin' });
  })
  .post('/film/sound/remove', (c) => task(c, 'bin', () => removeFilmSound(c.var.folder.path)))
  .post('/film/timeline', body('timeline'), (c) => {
    const { file, ...request } = c.req.valid('json');
    const conform = (work: Work): Promise<Conformed> =>
      c.var.uploads.use({ file }, (paths) => conformFilm(c.var.folder.path, paths.file, request, work));
    return request.make_lots
      ? job(c, conform, { label: "Following an editor's timeline", touches: 'film', describe: () => ({}) })
      : task(c, 'film', conform);
  });
