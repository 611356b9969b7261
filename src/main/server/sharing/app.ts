import { Hono } from 'hono';
import { getPath } from 'hono/utils/url';
import { answerCritic } from '../critic/errors.ts';
import { linkDoor } from '../critic/link-door.ts';
import { answerNotFound } from '../errors.ts';
import { neverStored, safeSharedHeaders } from '../guards.ts';
import type { Workspace } from '../workspace.ts';
import type { Writes } from '../writes.ts';
import { limitRate, onlyFromSharedPages } from './guards.ts';

/** What other machines can reach: invitations' links, and nothing else. */
export function createSharedApp(workspace: Workspace, writes: Writes, publicUrl: URL | null): Hono {
  const prefix = decodeURI(publicUrl?.pathname ?? '/');
  // Some proxies take the public address's own path off, and some leave it on.
  const withoutPrefix = (request: Request): string => {
    const path = getPath(request);
    return path.startsWith(`${prefix}join/`) ? path.slice(prefix.length - 1) : path;
  };
  return (
    new Hono({ getPath: withoutPrefix })
      .use(safeSharedHeaders, neverStored, onlyFromSharedPages(publicUrl), limitRate(), writes.track)
      .route('/join/:token/', linkDoor(workspace))
      // Relative, since only the browser knows the whole of its address.
      .get('/join/:token', (c) => c.redirect(`./${encodeURIComponent(c.req.param('token'))}/`))
      .notFound(answerNotFound)
      .onError(answerCritic)
  );
}
