// Notes, their replies, and the ticks on a take's checklist.

import { Hono } from 'hono';
import { saveNote } from '../../lots/index.ts';
import { answerNotes, checklistOf, tickChecklist } from '../../notes/index.ts';
import { body, inQuery, type StudioEnv, task } from './route.ts';

export const noteRoutes = new Hono<StudioEnv>()
  .post('/lots/:lot/notes/:id', body('note'), (c) =>
    task(c, 'lotView', () => saveNote(c.var.lot, c.req.param('id'), c.req.valid('json'))),
  )
  .post('/lots/:lot/replies', body('noteReply'), (c) =>
    task(c, 'lotView', () => answerNotes(c.var.lot, c.req.valid('json'))),
  )
  .get('/lots/:lot/checklist', inQuery('take'), async (c) =>
    c.json(await checklistOf(c.var.lot, c.req.valid('query').take)),
  )
  .post('/lots/:lot/checklist', body('checklist'), (c) => {
    const { take, ...ticks } = c.req.valid('json');
    return task(c, 'lot', () => tickChecklist(c.var.lot, take, ticks));
  });
