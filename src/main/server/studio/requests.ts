import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { Context } from 'hono';
import schema from '../../../../schemas/requests.schema.json' with { type: 'json' };
import type { Requests } from '../../../common/formats/requests.ts';
import { parseRate, type Rate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { type Check, checker, parseJson } from '../../system/index.ts';

export const MAX_REQUEST_BYTES = 2 ** 20;

const checks = Object.fromEntries(
  Object.entries(schema.properties).map(([kind, shape]) => [kind, checker(shape)]),
) as { [Kind in keyof Requests]: Check<Requests[Kind]> };

export async function readRequest<Kind extends keyof Requests>(
  c: Context,
  kind: Kind,
): Promise<Requests[Kind]> {
  return parseJson(Buffer.from(await c.req.arrayBuffer()), 'The request', checks[kind]);
}

export function typedRate(text: string | undefined): Rate | undefined {
  return text === undefined ? undefined : parseRate(text);
}

/** A path as people paste it: perhaps in quotes, perhaps from "~". */
export function typedFolder(text: string): string {
  const path = text
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/^~(?=$|[\\/])/, homedir);
  if (isAbsolute(path) && !path.includes('\0')) return path;
  throw new Refusal(`"${text}" is not a whole path. Give one such as ${join(homedir(), 'Shots')}.`);
}
