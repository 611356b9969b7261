// Finding the subject in a lot's footage.
import { Hono } from 'hono';
import { parseWhole } from '../../../common/numbers.ts';
import { FOLLOWING, SUBJECT_MODEL } from '../../../common/subject.ts';
import { readFollowed } from '../../lots/index.ts';
import {
  addWeights,
  followedOutlines,
  followSubject,
  guessSubject,
  hasWeights,
  openTrimmed,
  outlineSubject,
  stillOfFrame,
} from '../../subject/index.ts';
import { sendFile } from '../files.ts';
import { body, inQuery, job, type StudioEnv, task, typedFolder } from './route.ts';

export const subjectRoutes = new Hono<StudioEnv>()
  .get('/lots/:lot/subject', async (c) => {
    const { clip, span } = await openTrimmed(c.var.lot, c.req.raw);
    const { width, height, firstNumber: first_number } = clip;
    const [followed, has_model] = await Promise.all([readFollowed(c.var.lot), hasWeights()]);
    return c.json({ width, height, first_number, span, followed, has_model });
  })
  .get('/lots/:lot/subject/outlines', async (c) => c.json(await followedOutlines(c.var.lot, c.req.raw)))
  .get('/lots/:lot/subject/picture', inQuery('frame'), async (c) => {
    const frame = parseWhole(c.req.valid('query').frame);
    return sendFile(c, await stillOfFrame(await openTrimmed(c.var.lot, c.req.raw), frame, c.req.raw));
  })
  .get('/lots/:lot/subject/guess', inQuery('frame'), async (c) => {
    const frame = parseWhole(c.req.valid('query').frame);
    return c.json({ box: await guessSubject(await openTrimmed(c.var.lot, c.req.raw), frame, c.req.raw) });
  })
  .post('/lots/:lot/subject/outline', body('subject'), (c) => {
    const { prompt } = c.req.valid('json');
    return task(c, 'nothing', async (work) =>
      outlineSubject(await openTrimmed(c.var.lot, work), prompt, work),
    );
  })
  .post('/lots/:lot/subject', body('subject'), (c) => {
    const { prompt, correct = false } = c.req.valid('json');
    const page = `/lots/${c.req.param('lot')}/subject`;
    return job(c, (work) => followSubject(c.var.lot, prompt, correct, work), {
      label: FOLLOWING,
      touches: 'lot',
      describe: ({ doubts, troubles }) => ({
        page,
        warnings: doubts,
        text: troubles.length > 0 ? 'Some frames need a look.' : undefined,
      }),
    });
  })
  .post('/subject-model', body('subjectModel'), (c) => {
    const { file } = c.req.valid('json');
    const from = file === undefined ? undefined : typedFolder(file);
    return job(c, (work) => addWeights(from, work), {
      label: 'Fetching the model',
      subject: SUBJECT_MODEL.name,
      touches: 'everyLot',
    });
  });
