import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { Workspace } from '../catalog/workspace.ts';
import { Measurer } from '../measure/background.ts';
import { hasCode } from '../system/errors.ts';
import { createApp } from './app.ts';
import { Tasks } from './tasks.ts';
import { Uploads } from './uploads.ts';

const LOOPBACK = '127.0.0.1';

export interface StudioOptions {
  /** Null for the last folder, or the demo. */
  folder: string | null;
  /** Any free port unless given. */
  port?: number;
}

export interface Studio {
  /** The studio's page, with the token that opens it. */
  url: string;
  origin: string;
  openFolder: (path: string) => Promise<void>;
  /** Cancels what is running, and resolves once that has cleaned up. */
  close: () => Promise<void>;
}

export async function startStudio({ folder, port = 0 }: StudioOptions, work?: Work): Promise<Studio> {
  const workspace = await Workspace.open(folder, work);
  const token = randomBytes(24).toString('hex');
  const [tasks, measurer, uploads] = [new Tasks(), new Measurer(), await Uploads.start()];
  const app = createApp(token, { workspace, tasks, measurer, uploads });
  // A large upload may take longer than Node's default allows a request.
  const serverOptions = { requestTimeout: 0 };
  const server = serve({ fetch: app.fetch, hostname: LOOPBACK, port, serverOptions }) as Server;
  await once(server, 'listening').catch((error: unknown) => {
    if (!hasCode(error, 'EADDRINUSE', 'EACCES')) throw error;
    throw new Refusal(`Port ${port} is taken or not allowed. Give another, or leave out --port.`);
  });
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/studio/${token}/`,
    origin,
    openFolder: (path) => workspace.openFolder(path),
    close: async () => {
      server.close();
      workspace.close();
      await Promise.all([tasks.cancelAll(), measurer.close()]);
      server.closeAllConnections();
      await uploads.discardAll();
    },
  };
}
