import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { HANDED_OVER, type SeatFault } from '../../common/review/index.ts';
import { isSameSecret } from '../system/index.ts';
import type { Handover } from './handover.ts';

const SELF = ["'self'"];
const NONE = ["'none'"];

const POLICY = {
  contentSecurityPolicy: {
    defaultSrc: SELF,
    imgSrc: [...SELF, 'blob:', 'data:'],
    mediaSrc: [...SELF, 'blob:'],
    objectSrc: NONE,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: SELF,
  },
  strictTransportSecurity: false,
};

export const safeHeaders: MiddlewareHandler = secureHeaders(POLICY);

/** Without the two that browsers refuse, and complain of, on plain http to another machine. */
export const safeSharedHeaders: MiddlewareHandler = secureHeaders({
  ...POLICY,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

export const neverStored: MiddlewareHandler = (c, next) => {
  c.header('Cache-Control', 'no-store');
  return next();
};

/** Turns away other sites' pages, whether they call us outright or point a name of theirs at this machine. */
export const onlyFromOurPages: MiddlewareHandler = async (c, next) => {
  const { localPort } = (c.env as HttpBindings).incoming.socket;
  const host = c.req.header('host')?.toLowerCase();
  const origin = c.req.header('origin');
  const isOurHost = ['127.0.0.1', 'localhost'].some(
    (name) => host === new URL(`http://${name}:${localPort}`).host,
  );
  if (!isOurHost || (origin !== undefined && origin !== `http://${host}`)) {
    return c.json({ error: 'Sweatbox answers only its own pages, on this machine.' }, 403);
  }
  return next();
};

export function requireToken(token: string): MiddlewareHandler {
  return async (c, next) => {
    if (isSameSecret(c.req.param('token') ?? '', token)) return next();
    return c.json(
      { error: 'This link does not open the studio. Use the one that Sweatbox printed last.' },
      403,
    );
  };
}

/** Back and reload ask for the studio's page, and so end on the critic's. The "#" drops the lot's address. */
export function unlessHandedOver(handover: Handover): MiddlewareHandler {
  return async (c, next) => {
    if (!handover.isOn) return next();
    if (/^\/studio\/\w+\/?$/.test(c.req.path)) return c.redirect(`${handover.path}#`);
    return c.json({ error: 'The screen is handed over to a critic.' }, HANDED_OVER);
  };
}

export function limitBody(maxSize: number, fault?: SeatFault): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError: (c) => {
      // The rest is thrown away as it comes. Left unread, it would stall the connection and the next request on it.
      const { incoming, outgoing } = c.env as HttpBindings;
      outgoing.once('finish', () => incoming.removeAllListeners('data').resume());
      return c.json({ error: `That is more than the limit of ${maxSize / 1024} kB.`, fault }, 413);
    },
  });
}
