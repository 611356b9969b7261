import { readdir } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { unlessMissing } from './errors.ts';

/** A folder that has not been made yet holds nothing. */
export async function namesInFolder(path: string): Promise<string[]> {
  return (await unlessMissing(readdir(path))) ?? [];
}

/** The way from `root` to `path`, spelt as records spell it on every system: with forward slashes. */
export function portablePath(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}
