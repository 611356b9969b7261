// Adding work to a lot: takes, drafts, retimings, keys, holds, ticks and notes.

import { Hono } from 'hono';
import { Refusal } from '../../../common/refusal.ts';
import {
  addTake,
  findDrawings,
  followExports,
  keepDraft,
  markHolds,
  readExports,
  rememberAuthor,
  retimeTake,
  saveKeys,
  saveNote,
  settleDraft,
} from '../../lots/index.ts';
import { checklistOf, tickChecklist } from '../../results/index.ts';
import type { Session } from '../session.ts';
import type { InLot } from './lot-context.ts';
import { readRequest, typedFolder, typedRate } from './requests.ts';

export function takeRoutes({ tasks, uploads }: Session): Hono<InLot> {
  return new Hono<InLot>()
    .post('/takes', (c) =>
      tasks.run(c, async (work) => {
        const { lot } = c.var;
        const { media, poses, camera, draft, beside, fps, key_numbers, ...rest } = await readRequest(
          c,
          'take',
        );
        return uploads.use({ media, poses, camera }, async (paths) => {
          const take = { ...rest, ...paths, fps: typedRate(fps), keyNumbers: key_numbers };
          if (draft === undefined && paths.media === undefined)
            throw new Refusal("Choose the take's pictures first.");
          const added = await (draft === undefined
            ? addTake(lot, { ...take, media: paths.media as string }, work)
            : keepDraft(lot, draft, { ...take, beside }, work));
          await rememberAuthor(rest.author);
          return added;
        });
      }),
    )
    .get('/drawings', async (c) =>
      c.json(await findDrawings(c.var.lot, c.req.query('take') ?? '', c.req.raw)),
    )
    .post('/retimings', (c) =>
      tasks.run(c, async (work) => {
        const request = await readRequest(c, 'retiming');
        const added = await retimeTake(c.var.lot, request, work);
        await rememberAuthor(request.author);
        return added;
      }),
    )
    .post('/keys', (c) =>
      tasks.run(c, async () => {
        const { take, keys, base } = await readRequest(c, 'keys');
        await saveKeys(c.var.lot, take, keys, base);
      }),
    )
    .post('/holds', (c) =>
      tasks.run(c, async () => {
        await markHolds(c.var.lot, await readRequest(c, 'holds'));
      }),
    )
    .get('/checklist', async (c) => c.json(await checklistOf(c.var.lot, c.req.query('take') ?? '')))
    .post('/checklist', (c) =>
      tasks.run(c, async () => {
        const { take, ...ticks } = await readRequest(c, 'checklist');
        return tickChecklist(c.var.lot, take, ticks);
      }),
    )
    .post('/notes/:id', (c) => {
      const id = c.req.param('id');
      return tasks.run(c, async () => saveNote(c.var.lot, id, await readRequest(c, 'note')));
    })
    .get('/exports', async (c) => c.json(await readExports(c.var.lot)))
    .post('/exports', (c) =>
      tasks.run(c, async () => {
        const { folder, handled } = await readRequest(c, 'exports');
        if (folder !== undefined)
          await followExports(c.var.lot, folder === null ? null : typedFolder(folder));
        if (handled !== undefined) await settleDraft(c.var.lot, handled);
      }),
    );
}
