// A served page's requests. URLs are relative to the page, whose own path holds the token.
import type { SittingPlan } from '../../common/api.ts';
import type { Failure, Trial } from './trial.ts';

export function fetchSitting(): Promise<SittingPlan | Failure> {
  return ask('sitting');
}

export function servedTrial(path: string): Trial {
  return {
    brief: () => ask(`${path}brief`),
    strip: () => `${path}strip.mp4`,
    send: (body) =>
      ask(`${path}verdict`, { method: 'POST', body, headers: { 'Content-Type': 'application/json' } }),
  };
}

async function ask<Result>(path: string, init?: RequestInit): Promise<Result | Failure> {
  try {
    return await (await fetch(path, init)).json();
  } catch {
    return { error: 'The studio cannot be reached. Check that it is still running, then try again.' };
  }
}
