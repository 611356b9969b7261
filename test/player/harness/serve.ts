import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import react from '@vitejs/plugin-react';
import { Hono } from 'hono';
import { build } from 'vite';
import { scratch } from '../../support/scratch.ts';

const POLICY = "default-src 'self'; img-src 'self' blob: data:";

/** Serves the harness page, under a strict policy, with whatever else is put in `folder`. */
export async function serveHarness() {
  const folder = scratch();
  await build({
    configFile: false,
    root: import.meta.dirname,
    logLevel: 'warn',
    plugins: [react()],
    build: { outDir: folder, emptyOutDir: false, assetsInlineLimit: 0 },
  });
  const app = new Hono().use(
    (context, next) => {
      context.header('Content-Security-Policy', POLICY);
      return next();
    },
    serveStatic({ root: folder }),
  );
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  return {
    folder,
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
