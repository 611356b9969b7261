import { join, resolve } from 'node:path';
import { freeName, suggestFolderName } from '../../common/names.ts';
import type { HandedOut } from '../../common/review/screening.ts';
import type { Work } from '../../common/work.ts';
import { attemptEach } from './attempts.ts';

interface HandOut {
  folder: string;
  /** What each file's name starts with. */
  title: string;
  /** Everyone who could get a file, so that each keeps their file's name whoever else does. */
  everyone: string[];
  /** What the progress says. */
  label: string;
}

/** Has a page written for each of `names`. `write` resolves to its warnings, and one failure stops no other. */
export async function handOut(
  { folder, title, everyone, label }: HandOut,
  names: string[],
  write: (name: string, path: string, work: Work) => Promise<string[]>,
  work: Work,
): Promise<HandedOut> {
  const stems: string[] = [];
  for (const name of everyone) stems.push(freeName(suggestFolderName(name), stems));
  const files = names.map((name) => ({
    name,
    path: join(resolve(folder), `${title} - ${stems[everyone.indexOf(name)]}.html`),
  }));
  const written = await attemptEach(files, label, ({ name, path }, inner) => write(name, path, inner), work);
  return {
    folder: resolve(folder),
    files: written.flatMap(({ item, result }) => (result ? item : [])),
    warnings: written.flatMap(({ item, result = [] }) => result.map((warning) => `${item.name}: ${warning}`)),
    problems: written.flatMap(({ item, problem }) => (problem ? `${item.name}: ${problem}` : [])),
  };
}
