import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const made = [];

/** A new empty folder, deleted by `removeScratch` or when the process ends. */
export function scratch(parent = tmpdir()) {
  const folder = realpathSync(mkdtempSync(join(parent, 'sweatbox-test-')));
  made.push(folder);
  return folder;
}

export function removeScratch() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true });
}

process.once('exit', removeScratch);
