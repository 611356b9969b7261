// Renaming and putting back leave no trace of what was named, so the studio notes them, and knows a repeat from a slip.

import { rm } from 'node:fs/promises';
import {
  formatJson,
  homePath,
  readJson,
  replaceFile,
  sha256,
  unlessMissing,
  unlessRefused,
} from '../system/index.ts';

type Deed = 'renamed' | 'restored';

export function noteDone(deed: Deed, terms: string[], result: unknown): Promise<void> {
  return replaceFile(fileOf(deed, terms), formatJson(result));
}

export async function resultOfDone<Result>(deed: Deed, terms: string[]): Promise<Result | null> {
  return (
    (await unlessRefused(unlessMissing(readJson(fileOf(deed, terms), (value) => value as Result)))) ?? null
  );
}

export function forgetDone(deed: Deed): Promise<void> {
  return rm(homePath('done', deed), { recursive: true, force: true });
}

function fileOf(deed: Deed, terms: string[]): string {
  return homePath('done', deed, `${sha256(JSON.stringify(terms)).slice(0, 24)}.json`);
}
