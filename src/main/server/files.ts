import { serveStatic } from '@hono/node-server/serve-static';
import { type Context, Hono } from 'hono';
import { installedPath } from '../system/index.ts';

/** Sends a file, whole or by range. Its date is left out: a strip's would tell which side was built first. */
export async function sendFile(
  c: Context,
  path: string | null,
  headers: Record<string, string> = {},
): Promise<Response> {
  if (path === null) return c.notFound();
  const onFound = (): void => {
    c.header('Last-Modified', undefined);
    for (const [name, value] of Object.entries(headers)) c.header(name, value);
  };
  return (await serveStatic({ path, onFound })(c, async () => {})) ?? c.notFound();
}

export function pageRoutes(page: 'studio' | 'critic'): Hono {
  const built = (...parts: string[]): string => installedPath('dist/pages', page, ...parts);
  return new Hono()
    .get('/', (c) => sendFile(c, built('index.html')))
    .get('/assets/:file{[\\w-]+\\.\\w+}', (c) => sendFile(c, built('assets', c.req.param('file'))));
}
