// npm runs this after installing in a clone, and before packing one, as it does to install from a git URL.
import { existsSync } from 'node:fs';
import { projectNode, run, stop } from './machine.js';
import { ensurePackages, INSTALLING } from './packages.js';

// For a global install from a git URL, npm installs none of what the build needs, and then deletes the clone.
if (process.env.npm_config_global === 'true' && !existsSync(projectNode)) {
  stop('npm cannot build Sweatbox in a global install. Run "npm pack" in a clone, and install the tarball.');
}

// Set-up's own install may not have finished, and is followed by a build anyway.
if (!process.env[INSTALLING]) {
  ensurePackages();
  if (!run([projectNode, 'scripts/build.ts'])) stop('Sweatbox could not be built.');
}
