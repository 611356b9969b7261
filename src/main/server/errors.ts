import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { SeatFault } from '../../common/review/index.ts';
import { SeatRefusal } from '../seats/index.ts';
import { hasCode, isOutOfRoom, userMessage } from '../system/index.ts';
import { withoutUploadFolder } from './uploads.ts';

const BUG = 'Sweatbox met a fault of its own. Its terminal or log has the details.';

const STATUS: Record<SeatFault, ContentfulStatusCode> = {
  unknown_seat: 403,
  revoked: 403,
  link_used: 403,
  round_over: 410,
  bad_verdict: 422,
  not_watched: 422,
  already_answered: 409,
  name_taken: 409,
};

/** What the studio's user is told. A bug is logged, since only its stack can explain it. */
export function describeError(error: unknown): string {
  const message = userMessage(error);
  if (message === null) console.error(error);
  return withoutUploadFolder(message ?? BUG);
}

export function answerError(error: Error, c: Context): Response {
  if (c.req.raw.signal.aborted) return c.body(null, 408);
  return c.json({ error: describeError(error) }, userMessage(error) === null ? 500 : 422);
}

export function answerNotFound(c: Context): Response {
  return c.json({ error: 'There is nothing here. Use the whole link that you were given.' }, 404);
}

/** Any error but a `SeatRefusal` can name a take or a file, so only the studio's log gets its words. */
export function answerCritic(error: Error, c: Context): Response {
  if (error instanceof SeatRefusal)
    return c.json({ error: error.message, fault: error.fault }, STATUS[error.fault]);
  if (c.req.raw.signal.aborted) return c.body(null, 408);
  const message = userMessage(error);
  console.error(message ?? error);
  const told = `${causeOf(error)} Tell whoever asked you to review, then try again.`;
  return c.json({ error: told }, message === null ? 500 : 503);
}

function causeOf(error: Error): string {
  if (isOutOfRoom(error)) return "The studio's disk is full.";
  if (hasCode(error, 'ENOENT', 'ENOTDIR'))
    return "The studio cannot find this shot's files. Their folder may have been moved or renamed.";
  return userMessage(error) === null
    ? 'The studio could not do that.'
    : "The studio cannot use this shot's files.";
}
