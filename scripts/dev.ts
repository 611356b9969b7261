// Rebuilds on every change and serves the studio: `npm run dev -- [DIR] [--port N]`.
// A change to a page needs only a reload. Any other restarts the server, which prints a new link.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { copyRuntime, nodeBundles, pageBundles, root } from './bundles.ts';
import { writeFormatTypes } from './formats.ts';

const SETTLE_MS = 300;

/** Bundles that are being built, or whose last build failed. */
const unready = new Set(nodeBundles);
let server: ChildProcess | undefined;
let restarts = Promise.resolve();
let timer: NodeJS.Timeout | undefined;

await Promise.all([writeFormatTypes(), copyRuntime()]);
// The pages come first, or the first link would lead to nothing.
await Promise.all(pageBundles.map(watchPage));
await Promise.all(nodeBundles.map(watchNodeBundle));

async function watchPage(bundle: vite.InlineConfig): Promise<void> {
  const watched = vite.mergeConfig(bundle, { build: { watch: {}, minify: false, sourcemap: 'inline' } });
  const watcher = (await vite.build(watched)) as vite.Rolldown.RolldownWatcher;
  await new Promise<void>((built) => watcher.on('event', ({ code }) => void (code === 'END' && built())));
}

async function watchNodeBundle(bundle: esbuild.BuildOptions): Promise<void> {
  const restartWhenBuilt: esbuild.Plugin = {
    name: 'restart-when-built',
    setup(build) {
      build.onStart(() => {
        unready.add(bundle);
        clearTimeout(timer);
      });
      build.onEnd(({ errors }) => {
        if (errors.length === 0) unready.delete(bundle);
        if (unready.size === 0) timer = setTimeout(queueRestart, SETTLE_MS);
      });
    },
  };
  const context = await esbuild.context({ ...bundle, sourcemap: true, plugins: [restartWhenBuilt] });
  await context.watch();
}

function queueRestart(): void {
  restarts = restarts.then(async () => {
    // The old server must let go of its port first.
    if (server?.kill()) await once(server, 'exit');
    // A forked launcher stops when its channel closes, so the server never outlives this script.
    server = fork(join(root, 'bin/sweatbox.js'), ['serve', ...process.argv.slice(2)], {
      execArgv: ['--enable-source-maps'],
    });
  });
}
