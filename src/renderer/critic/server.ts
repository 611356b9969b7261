// The seat's two requests. URLs are relative to the page, whose own path holds the token.
import type { Brief, SeatFault, TakenVerdict } from '../../common/api.ts';

export interface Failure {
  error: string;
  /** Unset when it is not known whether the studio took the request. */
  fault?: SeatFault;
}

export function fetchBrief(): Promise<Brief | Failure> {
  return ask('brief');
}

export function sendVerdict(text: string): Promise<TakenVerdict | Failure> {
  return ask('verdict', { method: 'POST', body: text, headers: { 'Content-Type': 'application/json' } });
}

async function ask<Result>(path: string, init?: RequestInit): Promise<Result | Failure> {
  try {
    return await (await fetch(path, init)).json();
  } catch {
    return { error: 'The studio cannot be reached. Check that it is still running, then try again.' };
  }
}
