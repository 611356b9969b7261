import { isIP } from 'node:net';
import { hostname } from 'node:os';
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import { invitationOfToken } from '../../review/seating/admission.ts';

export const REQUESTS_A_MINUTE = 3000;
const MINUTE = 60_000;

/**
 * Another site can point a name of its own at this machine, but not a bare address. A proxy may pass on the
 * public name or put ours in its place, and either way the page's origin is the public one.
 */
export function onlyFromSharedPages(publicUrl: URL | null): MiddlewareHandler {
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
export function limitRate(most: number = REQUESTS_A_MINUTE): MiddlewareHandler {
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
