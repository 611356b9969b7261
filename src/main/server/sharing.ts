import { once } from 'node:events';
import type { Server } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { getPath } from 'hono/utils/url';
import type { ShareOptions } from '../../common/formats/settings.ts';
import { SHARE_PORT, type SharingView } from '../../common/review/index.ts';
import { lastSharing, rememberSharing } from '../lots/index.ts';
import { invitationOfToken } from '../seats/index.ts';
import { EVERY_ADDRESS, localAddresses, parseShareOptions, sharedUrl } from './addresses.ts';
import { linkDoor } from './critic/link-door.ts';
import { answerCritic, answerNotFound } from './errors.ts';
import { neverStored, safeSharedHeaders } from './guards.ts';
import { listen, portOf } from './listen.ts';
import type { Workspace } from './workspace.ts';
import type { Writes } from './writes.ts';

const MAX_CONNECTIONS = 4000;
const REQUEST_TIMEOUT_MS = 60_000;

export const REQUESTS_A_MINUTE = 3000;
const MINUTE = 60_000;

/** The second listener, which exists only between the user's "start" and "stop". */
export class Sharing {
  readonly #workspace: Workspace;
  readonly #writes: Writes;
  #on: { server: Server; options: ShareOptions } | null = null;
  /** Starts and stops take turns, or a listener could be left with nothing to stop it. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(workspace: Workspace, writes: Writes) {
    this.#workspace = workspace;
    this.#writes = writes;
  }

  async view(): Promise<SharingView> {
    const options = this.#on?.options ?? (await lastSharing());
    return { url: this.#on && sharedUrl(options), options, addresses: localAddresses() };
  }

  /** Resolves to what links start with. Starting again moves to the new options. */
  start(typed: ShareOptions): Promise<string> {
    return this.#inTurn(async () => {
      const { host, port = SHARE_PORT, public_url } = parseShareOptions(typed);
      await this.#close();
      const app = createSharedApp(this.#workspace, this.#writes, public_url ? new URL(public_url) : null);
      const server = await listen(app, {
        host: host ?? EVERY_ADDRESS,
        port,
        remedy: 'Another Sweatbox may be sharing on it. Stop that one, or share on another port.',
        requestTimeout: REQUEST_TIMEOUT_MS,
      });
      server.maxConnections = MAX_CONNECTIONS;
      const options = { host, port: portOf(server), public_url };
      this.#on = { server, options };
      await rememberSharing(options);
      return sharedUrl(options);
    });
  }

  stop(): Promise<void> {
    return this.#inTurn(() => this.#close());
  }

  async #close(): Promise<void> {
    if (!this.#on) return;
    const { server } = this.#on;
    this.#on = null;
    server.close().closeAllConnections();
    await once(server, 'close');
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const turn = this.#turn.then(task, task);
    this.#turn = turn;
    return turn;
  }
}

/** What other machines can reach: invitations' links, and nothing else. */
function createSharedApp(workspace: Workspace, writes: Writes, publicUrl: URL | null): Hono {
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

/**
 * Another site can point a name of its own at this machine, but not a bare address. A proxy may pass on the
 * public name or put ours in its place, and either way the page's origin is the public one.
 */
function onlyFromSharedPages(publicUrl: URL | null): MiddlewareHandler {
  const machine = hostname().toLowerCase();
  const names = ['localhost', machine, `${machine}.local`, publicUrl?.hostname];
  return async (c, next) => {
    const asked = URL.parse(`http://${c.req.header('host')}`);
    const isOurHost = asked && (names.includes(asked.hostname) || isIP(asked.hostname.replace(/[[\]]/g, '')));
    if (isOurHost && [undefined, asked.origin, publicUrl?.origin].includes(c.req.header('origin')))
      return next();
    return c.json(
      {
        error:
          'Sweatbox is not shared at this address. Use the link that you were given, or have the studio set this as its public address.',
      },
      403,
    );
  };
}

/** Each live link has an allowance of its own, so a class behind one address never shares one. All else shares its address's. */
function limitRate(most: number = REQUESTS_A_MINUTE): MiddlewareHandler {
  let minute = { began: 0, counts: new Map<string | undefined, number>() };
  return async (c, next) => {
    const spender = await spenderOf(c);
    const now = Date.now();
    if (Math.abs(now - minute.began) >= MINUTE) minute = { began: now, counts: new Map() };
    const count = (minute.counts.get(spender) ?? 0) + 1;
    minute.counts.set(spender, count);
    if (count <= most) return next();
    c.header('Retry-After', String(Math.ceil((minute.began + MINUTE - now) / 1000)));
    return c.json(
      { error: `That is over ${most} requests in a minute. Wait a minute, then try again.` },
      429,
    );
  };
}

function spenderOf(c: Context): Promise<string | undefined> {
  const { remoteAddress } = (c.env as HttpBindings).incoming.socket;
  return invitationOfToken(c.req.path.split('/')[2] ?? '').then(
    ({ id }) => id,
    () => remoteAddress,
  );
}
