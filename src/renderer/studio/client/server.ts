// Talking to the main process. URLs are relative to the page, whose own path holds the token.

import type { Requests } from '../../../common/formats/requests.ts';
import { HANDED_OVER } from '../../../common/review/index.ts';
import type { TaskLine, Work } from '../../../common/work.ts';

export const UNREACHABLE = 'Sweatbox is no longer running. Start it again, and use the link that it prints.';

/** The studio's other tabs would go on showing what they had already drawn. */
const tabs = new BroadcastChannel('handed-over');
tabs.addEventListener('message', leave);

let isLeaving = false;
/** Nothing may then offer to stay on the page. */
export const isLeavingForCritic = (): boolean => isLeaving;

function leave(): void {
  isLeaving = true;
  location.reload();
}

/** While the screen is handed over, the server sends a page that loads afresh on to the critic's. */
export function leaveForCritic(): void {
  tabs.postMessage(null);
  leave();
}

export async function getJson<Result>(path: string, signal?: AbortSignal): Promise<Result> {
  return (await request(path, { signal })).json();
}

/** Starts a long request and follows it to its result. Aborting `work` cancels it on the server too. */
export async function runTask<Result>(
  path: string,
  body: Requests[keyof Requests],
  { signal, report }: Work,
): Promise<Result> {
  const response = await request(path, { method: 'POST', body: JSON.stringify(body), signal });
  for await (const text of linesOf(response)) {
    const line: TaskLine<Result> = JSON.parse(text);
    if ('result' in line) return line.result;
    if ('error' in line) throw new Error(line.error);
    report?.(line.progress);
  }
  throw new Error(UNREACHABLE);
}

async function request(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  if (response.status === HANDED_OVER) leaveForCritic();
  throw new Error((await response.json()).error);
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
}
