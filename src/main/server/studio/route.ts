// What a route of the studio is made of: its context, its checked inputs, and the two ways to answer a POST.
import { homedir } from 'node:os';
import { basename, isAbsolute, join } from 'node:path';
import type { Context, MiddlewareHandler, TypedResponse } from 'hono';
import { stream } from 'hono/streaming';
import type { JSONParsed } from 'hono/utils/types';
import schema from '../../../../schemas/requests.schema.json' with { type: 'json' };
import type { Requests } from '../../../common/formats/requests.ts';
import { parseRate, type Rate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { JOB_HEADER, type TaskLine, TOUCHES_HEADER } from '../../../common/work.ts';
import type { Lot } from '../../lots/index.ts';
import { checker, parseJson } from '../../system/index.ts';
import type { JobOutcome, JobWork, Run } from '../jobs.ts';
import type { Session } from '../session.ts';
import type { LotFolder } from '../workspace.ts';

export interface StudioEnv {
  Variables: Session & {
    /** The folder that was open when the request came. A job keeps it, whichever is opened later. */
    folder: LotFolder;
    /** Set on every route below /lots/:lot/. */
    lot: Lot;
  };
}

type Input<Target extends 'json' | 'query', Value> = MiddlewareHandler<
  StudioEnv,
  string,
  { in: Record<Target, Value>; out: Record<Target, Value> }
>;

/** Checks the body against its entry in schemas/requests.schema.json. */
export function body<Kind extends keyof Requests>(kind: Kind): Input<'json', Requests[Kind]> {
  const check = checker<Requests[Kind]>(schema.properties[kind]);
  return async (c, next) => {
    c.req.addValidatedData('json', parseJson(Buffer.from(await c.req.arrayBuffer()), 'The request', check));
    await next();
  };
}

export function inQuery<Name extends string>(...names: Name[]): Input<'query', Record<Name, string>> {
  return queryInput((c) => Object.fromEntries(names.map((name) => [name, c.req.query(name) ?? ''])));
}

export function maybeInQuery<Name extends string>(name: Name): Input<'query', { [_ in Name]?: string }> {
  return queryInput((c) => ({ [name]: c.req.query(name) }));
}

export function listInQuery<Name extends string>(name: Name): Input<'query', Record<Name, string[]>> {
  return queryInput((c) => ({ [name]: c.req.queries(name) ?? [] }));
}

function queryInput<Value>(read: (c: Context) => object): Input<'query', Value> {
  return (c, next) => {
    c.req.addValidatedData('query', read(c));
    return next();
  };
}

/** The routes that a page asks again after each kind of change. `*` stands for anything. */
const TOUCHES = {
  nothing: [],
  lotView: ['lots/:lot'],
  notes: ['lots/:lot', 'folder', 'notes'],
  lot: ['lots/:lot', 'lots/:lot/*', 'folder'],
  everyLot: ['lots/*', 'settings', 'folder'],
  folder: ['folder', 'screenings*'],
  bin: ['bin', 'lots/*', 'folder'],
  film: ['folder'],
  screenings: ['screenings*', 'lots/*', 'folder'],
  invitations: ['lots/*/invitations', 'screenings/*'],
  sharing: ['sharing'],
} satisfies Record<string, string[]>;

type Touches = keyof typeof TOUCHES;

type Lines<Result> = Response & TypedResponse<JSONParsed<Result>, 200, 'lines'>;

/**
 * Answers with a quick change, or with work that is of use only to the page that asked, such as a strip.
 * Read the route's parameters before the first `await` in `run`: by then Hono has moved on.
 */
export function task<Result>(
  c: Context<StudioEnv>,
  touches: Touches,
  run: (work: JobWork) => Promise<Result>,
): Lines<Result> {
  const touched = touchedBy(c, touches);
  const started = c.var.jobs.startTask(run);
  return answer(c, started, touched, () => started.stop());
}

interface JobTerms<Result> {
  label: string;
  touches: Touches;
  /** The lot's name, or else the folder's, unless given. */
  subject?: string;
  /** By default, the result's own `path` and `warnings`. */
  describe?: (result: Result) => JobOutcome;
}

/** The same for slow work that the user asked for. It shows under Jobs, and ends early only by Stop. */
export function job<Result>(
  c: Context<StudioEnv>,
  run: (work: JobWork) => Promise<Result>,
  { label, subject, describe = describeResult, ...terms }: JobTerms<Result>,
): Lines<Result> {
  const { jobs, folder, lot } = c.var;
  const touches = touchedBy(c, terms.touches);
  const request = JSON.stringify([folder.path, c.req.path, c.req.valid('json' as never)]);
  subject ??= basename((lot ?? folder).path);
  const started = jobs.startJob({ label, subject, touches, request, describe }, run);
  c.header(JOB_HEADER, started.view.id);
  return answer(c, started.run, touches);
}

function describeResult(result: unknown): JobOutcome {
  const { path, warnings } = (result ?? {}) as JobOutcome;
  return { path, warnings };
}

function touchedBy(c: Context, touches: Touches): string[] {
  return TOUCHES[touches].map((path) => path.replace(':lot', c.req.param('lot') ?? '*'));
}

function answer<Result>(c: Context, run: Run, touches: string[], onHangUp?: () => void): Lines<Result> {
  c.header('Content-Type', 'application/x-ndjson');
  c.header(TOUCHES_HEADER, touches.join(' '));
  return stream(c, async (lines) => {
    const send = (line: TaskLine<unknown>): void => void lines.writeln(JSON.stringify(line));
    const hangUp = (): void => {
      run.followers.delete(send);
      onHangUp?.();
    };
    run.followers.add(send);
    lines.onAbort(hangUp);
    if (c.req.raw.signal.aborted) hangUp();
    const end = await run.ended;
    send('error' in end ? end : { result: end.result ?? null });
  }) as Lines<Result>;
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
