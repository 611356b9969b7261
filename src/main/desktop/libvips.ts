// On Linux, Electron loads the system's GLib, while libvips has its own built in. Left alone, sharp hands the
// objects of one to the other, which leaks them or crashes the app.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import koffi from 'koffi';
import { hasCode, unpacked } from '../system/index.ts';

/** Koffi unloads a library that nothing refers to. */
const loaded: unknown[] = [];

/** Binds sharp to libvips's own GLib. It must come before anything imports sharp. */
export function bindSharpToLibvips(): void {
  if (process.platform !== 'linux') return;
  try {
    const { resolve } = createRequire(createRequire(import.meta.url).resolve('sharp'));
    const libvips = resolve(`@img/sharp-libvips-linux-${process.arch}/binary`);
    const addons = join(resolve(`@img/sharp-linux-${process.arch}/package`), '../lib');
    // Only the addon is bound deeply. libvips must go on sharing Electron's malloc.
    loaded.push(koffi.load(unpacked(libvips)));
    for (const name of readdirSync(addons).filter((each) => each.endsWith('.node')))
      loaded.push(koffi.load(unpacked(join(addons, name)), { deep: true }));
  } catch (error) {
    // A sharp that was built on this machine uses the system's GLib throughout.
    if (!hasCode(error, 'MODULE_NOT_FOUND')) throw error;
  }
}
