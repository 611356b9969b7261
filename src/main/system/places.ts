import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';
import { Refusal } from '../../common/refusal.ts';

/** A path inside Sweatbox's own installed folder. */
export function installedPath(...parts: string[]): string {
  return join(dirname(fileURLToPath(import.meta.resolve('#package'))), ...parts);
}

/** Where the packaged app keeps a file that the system itself must open, and so cannot be inside its archive. */
export function unpacked(path: string): string {
  return path.replace(/app\.asar(?=[\\/])/, 'app.asar.unpacked');
}

/** A path among the things that must last: the signing key, sealed sides, anchors and settings. */
export function homePath(...parts: string[]): string {
  return join(folders().data, ...parts);
}

/** A path among the things that can be deleted at any time. */
export function cachePath(...parts: string[]): string {
  return join(folders().cache, ...parts);
}

function folders(): { data: string; cache: string } {
  const home = process.env.SWEATBOX_HOME;
  return home ? { data: resolve(home), cache: resolve(home, 'cache') } : envPaths('sweatbox', { suffix: '' });
}

/** The first write would otherwise fail on a path that the user never gave. */
export function requireHome(): void {
  if (!statSync(homePath(), { throwIfNoEntry: false })?.isFile()) return;
  throw new Refusal(`${homePath()} is a file, where Sweatbox needs a folder for its home (SWEATBOX_HOME).`);
}
