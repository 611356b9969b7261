// Paths and folders: what lies inside what, and what a folder holds.
import { existsSync, realpathSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { Refusal } from '../../common/refusal.ts';
import { unlessMissing } from './errors.ts';

/** `root` joined with `parts`, refused where `..` or a link would lead out of `root`. It need not exist. */
export async function pathInside(root: string, ...parts: string[]): Promise<string> {
  const path = join(root, ...parts);
  if (isInside(realpathSync.native(root), realPathOfPlanned(path))) return path;
  throw new Refusal(`${path} leads outside ${root}. Replace the link with the file itself.`);
}

/** Null where nothing can be reached. Synchronous, since a rack asks for dozens of these for each lot. */
export function realPathOf(path: string): string | null {
  return existsSync(path) ? realpathSync.native(path) : null;
}

/** Goes by the names alone. A folder is inside itself. */
export function isInside(root: string, path: string): boolean {
  const fromRoot = relative(root, path);
  return fromRoot.split(sep)[0] !== '..' && !isAbsolute(fromRoot);
}

/** Where a path would lead, once it was made. */
export function realPathOfPlanned(path: string): string {
  return realPathOf(path) ?? join(realPathOfPlanned(dirname(path)), basename(path));
}

/** A folder that has not been made yet holds nothing. */
export async function namesInFolder(path: string): Promise<string[]> {
  return (await unlessMissing(readdir(path))) ?? [];
}

/** The way from `root` to `path`, spelt as records spell it on every system: with forward slashes. */
export function portablePath(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}
