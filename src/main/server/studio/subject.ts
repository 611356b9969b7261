// Finding the subject in a lot's footage, or the character in one of its takes.
import { type Context, Hono } from 'hono';
import { parseWhole } from '../../../common/numbers.ts';
import { followingLabel, SUBJECT_MODEL } from '../../../common/subject.ts';
import { forgetCharacter, readFollowed } from '../../lots/index.ts';
import {
  addWeights,
  type Followable,
  followedOutlines,
  followSubject,
  guessSubject,
  hasWeights,
  openFollowable,
  outlineSubject,
  stillOfFrame,
} from '../../subject/index.ts';
import { sendFile } from '../files.ts';
import { body, job, maybeInQuery, type StudioEnv, task, typedFolder } from './route.ts';

function askedIn(c: Context<StudioEnv>): Promise<Followable> {
  return openFollowable(c.var.lot, c.req.query('take'), c.req.raw);
}

export const subjectRoutes = new Hono<StudioEnv>()
  .get('/lots/:lot/subject', maybeInQuery('take'), async (c) => {
    const { clip, span, take } = await askedIn(c);
    const { width, height, firstNumber: first_number } = clip;
    const [followed, has_model] = await Promise.all([readFollowed(c.var.lot, take), hasWeights()]);
    return c.json({ width, height, first_number, fps: clip.fps, span, take, followed, has_model });
  })
  .get('/lots/:lot/subject/outlines', maybeInQuery('take'), async (c) =>
    c.json(await followedOutlines(c.var.lot, await askedIn(c), c.req.raw)),
  )
  .get('/lots/:lot/subject/picture/:frame', maybeInQuery('take'), async (c) => {
    const frame = parseWhole(c.req.param('frame'));
    return sendFile(c, await stillOfFrame(await askedIn(c), frame, c.req.raw));
  })
  .get('/lots/:lot/subject/guess/:frame', async (c) => {
    const frame = parseWhole(c.req.param('frame'));
    return c.json({
      box: await guessSubject(await openFollowable(c.var.lot, undefined, c.req.raw), frame, c.req.raw),
    });
  })
  .post('/lots/:lot/subject/outline', body('subject'), (c) => {
    const { prompt, take } = c.req.valid('json');
    return task(c, 'nothing', async (work) =>
      outlineSubject(await openFollowable(c.var.lot, take, work), prompt, work),
    );
  })
  .post('/lots/:lot/subject/forget', body('character'), (c) => {
    const { take } = c.req.valid('json');
    return task(c, 'lot', () => forgetCharacter(c.var.lot, take));
  })
  .post('/lots/:lot/subject', body('subject'), (c) => {
    const { lot } = c.var;
    const { prompt, correct = false, take } = c.req.valid('json');
    const query = take === undefined ? '' : `?${new URLSearchParams({ character: take })}`;
    const page = `/lots/${c.req.param('lot')}/subject${query}`;
    return job(
      c,
      async (work) => followSubject(lot, await openFollowable(lot, take, work), prompt, correct, work),
      {
        label: followingLabel(take),
        touches: 'lot',
        describe: ({ doubts, troubles }) => ({
          page,
          warnings: doubts,
          text: troubles.length > 0 ? 'Some frames need a look.' : undefined,
        }),
      },
    );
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
