// Notes, their replies, and the ticks on a take's checklist.

import { Hono } from 'hono';
import { clamp } from '../../../common/statistics.ts';
import { openWithKeys, saveNote } from '../../lots/index.ts';
import { MIN_HEIGHT, posterOf } from '../../media/index.ts';
import { answerNotes, checklistOf, folderNotes, tickChecklist } from '../../notes/index.ts';
import { sendFile } from '../files.ts';
import { body, inQuery, type StudioEnv, task } from './route.ts';

/** As tall as a take is likely to be shown. */
const TALLEST_STILL = 1440;

export const noteRoutes = new Hono<StudioEnv>()
  .get('/notes', async (c) =>
    c.json(await folderNotes(c.var.folder.path, (await c.var.workspace.view()).lots ?? [])),
  )
  .get('/lots/:lot/still', inQuery('take', 'frame'), async (c) => {
    const { take, frame } = c.req.valid('query');
    const { clip } = await openWithKeys(c.var.lot, take, c.req.raw);
    const own = clamp(Math.round(Number(frame)) || 0, 0, clip.frames - 1);
    return sendFile(c, await posterOf(clip, own, clamp(clip.height, MIN_HEIGHT, TALLEST_STILL), c.req.raw));
  })
  .post('/lots/:lot/notes/:id', body('note'), (c) =>
    task(c, 'lotView', () => saveNote(c.var.lot, c.req.param('id'), c.req.valid('json'))),
  )
  .post('/lots/:lot/replies', body('noteReply'), (c) =>
    task(c, 'notes', () => answerNotes(c.var.lot, c.req.valid('json'))),
  )
  .get('/lots/:lot/checklist', inQuery('take'), async (c) =>
    c.json(await checklistOf(c.var.lot, c.req.valid('query').take)),
  )
  .post('/lots/:lot/checklist', body('checklist'), (c) => {
    const { take, ...ticks } = c.req.valid('json');
    return task(c, 'lot', () => tickChecklist(c.var.lot, take, ticks));
  });
