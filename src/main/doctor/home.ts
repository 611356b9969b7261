import { statSync } from 'node:fs';
import { Refusal } from '../../common/refusal.ts';
import { homePath } from '../system/places.ts';

/** The first write would otherwise fail on a path that the user never gave. */
export function requireHome(): void {
  if (!statSync(homePath(), { throwIfNoEntry: false })?.isFile()) return;
  throw new Refusal(`${homePath()} is a file, where Sweatbox needs a folder for its home (SWEATBOX_HOME).`);
}
