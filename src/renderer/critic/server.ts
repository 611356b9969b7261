// A served page's requests. URLs are relative to the page, whose own path holds the token.
import type { Failure, Trial } from './trial.ts';

const UNREACHABLE =
  'The studio cannot be reached. Check your connection and that it is still running, then try again.';

export function servedTrial(path: string, onSent?: () => void): Trial {
  return {
    brief: () => ask(`${path}brief`),
    strip: () => `${path}strip.mp4`,
    send: (body) => post<{ verdict: string }>(`${path}verdict`, body).finally(onSent),
  };
}

export function post<Result>(path: string, body?: string): Promise<Result | Failure> {
  const headers = { 'Content-Type': 'application/json' };
  // Under the page's own policy of no referrer, some browsers send an Origin of "null".
  return ask(path, { method: 'POST', body, headers, referrerPolicy: 'same-origin' });
}

export async function ask<Result>(path: string, init?: RequestInit): Promise<Result | Failure> {
  try {
    return await (await fetch(path, init)).json();
  } catch {
    return { error: UNREACHABLE };
  }
}
