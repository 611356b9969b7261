// npm runs this after installing in a clone, and before packing one, as it does to install from a git URL.
import { projectNode, run, stop } from './machine.js';
import { ensurePackages, INSTALLING } from './packages.js';

// Set-up's own install may not have finished, and is followed by a build anyway.
if (!process.env[INSTALLING]) {
  ensurePackages();
  if (!run([projectNode, 'scripts/build.ts'])) stop('Sweatbox could not be built.');
}
