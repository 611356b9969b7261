import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import react from '@vitejs/plugin-react';
import { Hono } from 'hono';
import { build } from 'vite';
import { streamRoutes } from '../../../src/main/server/studio/streams.ts';
import { scratch } from '../../support/scratch.ts';

const POLICY = "default-src 'self'; img-src 'self' blob: data:";

/** Serves the harness page, under a strict policy, with whatever else is put in `folder` or `streams`. */
export async function serveHarness() {
  const folder = scratch();
  await build({
    configFile: false,
    root: import.meta.dirname,
    logLevel: 'warn',
    plugins: [react()],
    build: { outDir: folder, emptyOutDir: false, assetsInlineLimit: 0 },
  });
  const streams = new Map();
  const app = new Hono()
    .route(
      '/streams',
      streamRoutes((_, name) => streams.get(name)),
    )
    .use(
      (context, next) => {
        context.header('Content-Security-Policy', POLICY);
        return next();
      },
      serveStatic({ root: folder }),
    );
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 });
  let answering = 0;
  server.on('request', (_, response) => {
    answering++;
    response.on('close', () => answering--);
  });
  await once(server, 'listening');
  return {
    folder,
    streams,
    answering: () => answering,
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
