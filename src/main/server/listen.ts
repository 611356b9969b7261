import { once } from 'node:events';
import type { Server, ServerOptions } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import type { Hono } from 'hono';
import { Refusal } from '../../common/refusal.ts';
import { hasCode } from '../system/index.ts';

export const LOOPBACK = '127.0.0.1';

interface Listening extends ServerOptions {
  host: string;
  port: number;
  /** What to do about a port that is taken. */
  remedy: string;
}

export async function listen(
  app: Pick<Hono, 'fetch'>,
  { host, port, remedy, ...serverOptions }: Listening,
): Promise<Server> {
  const server = serve({ fetch: app.fetch, hostname: host, port, serverOptions }) as Server;
  await once(server, 'listening').catch((error: unknown) => {
    if (hasCode(error, 'EADDRINUSE', 'EACCES'))
      throw new Refusal(`Port ${port} is taken or not allowed. ${remedy}`);
    if (!hasCode(error, 'EADDRNOTAVAIL', 'EAFNOSUPPORT', 'EINVAL')) throw error;
    throw new Refusal(`${host} is not an address of this machine. Leave it out to listen on them all.`);
  });
  return server;
}

export function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}
