import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { SeatFault } from '../../../common/api.ts';
import { SeatRefusal } from '../../review/judging/seats.ts';
import { userMessage } from '../../system/errors.ts';

const STATUS: Record<SeatFault, ContentfulStatusCode> = {
  unknown_seat: 403,
  revoked: 403,
  link_used: 403,
  round_over: 410,
  bad_verdict: 422,
  not_watched: 422,
  already_answered: 409,
};

/** Any error but a `SeatRefusal` can name a take or a file, so only the studio's log gets its words. */
export function answerCritic(error: Error, c: Context): Response {
  if (error instanceof SeatRefusal)
    return c.json({ error: error.message, fault: error.fault }, STATUS[error.fault]);
  if (c.req.raw.signal.aborted) return c.body(null, 408);
  console.error(userMessage(error) ?? error);
  return c.json(
    { error: 'The studio could not do that. Tell whoever asked you to review, then try again.' },
    500,
  );
}
