#!/usr/bin/env node
// Starts the command line under Node 24, moving to the copy that npm installed when this Node is older.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import nodeModule from 'node:module';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const NEEDED_NODE = 24;
const cli = new URL('../dist/main/cli.js', import.meta.url);

if (!existsSync(cli)) {
  stop('Sweatbox is not built yet. Run "npm start" in its folder.');
} else if (Number.parseInt(process.versions.node, 10) < NEEDED_NODE) {
  relaunch();
} else {
  // A launcher that is killed outright cannot pass the signal on, but its channel closes.
  process.on('disconnect', () => obey('SIGTERM'));
  process.on('message', obey);
  process.channel?.unref();
  nodeModule.enableCompileCache();
  await import(cli.href);
}

/** Windows has no signals to send: a process that is "sent" one dies at once, and cleans nothing up. */
function obey(signal) {
  if (!process.emit(signal, signal)) process.kill(process.pid, signal);
}

function relaunch() {
  const require = nodeModule.createRequire(import.meta.url);
  const manifest = require.resolve('node/package.json');
  const node = join(dirname(manifest), require(manifest).bin.node);
  const child = spawn(node, [fileURLToPath(import.meta.url), ...process.argv.slice(2)], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  const passOn = (signal) =>
    process.platform === 'win32' ? child.send(signal, () => {}) : child.kill(signal);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, passOn);
  child.on('error', () =>
    stop(
      `Sweatbox needs Node ${NEEDED_NODE}, and npm did not run the script that fetches it. Install Node ${NEEDED_NODE}, ` +
        'or go to where Sweatbox is installed and run: npm rebuild node --ignore-scripts=false',
    ),
  );
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

function stop(message) {
  console.error(message);
  process.exit(2);
}
