import type { Context } from 'hono';
import { userMessage } from '../system/errors.ts';
import { withoutUploadFolder } from './uploads.ts';

const BUG = 'Sweatbox met a fault of its own. Its terminal or log has the details.';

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
