// Runs a packed app's main under Node, on the stand-in for Electron: `node run-packed.ts APP FOLDER`.
// It prints the address that its window was given.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fakeElectron } from './electron.ts';

const [, , packed, folder] = process.argv;
const { electron, windows, becomeReady, exitCode } = fakeElectron();
Object.assign(globalThis, { electron });
const url = `data:text/javascript,export const { ${Object.keys(electron)} } = electron`;
registerHooks({
  resolve: (name, context, next) => (name === 'electron' ? { url, shortCircuit: true } : next(name, context)),
});

process.argv = ['sweatbox', folder];
const { main } = JSON.parse(readFileSync(join(packed, 'package.json'), 'utf8'));
await import(pathToFileURL(join(packed, main)).href);
process.on('SIGTERM', () => electron.app.quit());
becomeReady();
await once(electron.app, 'browser-window-created');
windows[0].webContents.once('did-navigate', () => console.log(windows[0].loaded[0].url));
process.exit(await exitCode);
