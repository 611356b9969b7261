// The desktop app's entry: one instance, to which later launches hand their folder.
import { mkdirSync } from 'node:fs';
import { app } from 'electron';
import manifest from '../../../package.json' with { type: 'json' };
import { cachePath, installedPath, requireHome, unpacked } from '../system/index.ts';
import type { Desktop } from './desktop.ts';
import { showFatalError } from './dialogs.ts';
import { folderInArguments, folderInHandover, withMacPrograms } from './launch.ts';
import { bindSharpToLibvips } from './libvips.ts';

if (process.platform === 'darwin') process.env.PATH = withMacPrograms(process.env.PATH);

let firstFolder = folderInArguments(process.argv, app.isPackaged);
let desktop: Desktop | undefined;

// An error that escaped this module would leave Electron running, with no window to close.
try {
  if (isOnlyInstance()) listen();
  else app.quit();
} catch (error) {
  crash(error);
}

/** The lock lives in Chromium's profile, so each SWEATBOX_HOME gets a window of its own. */
function isOnlyInstance(): boolean {
  requireHome();
  const profile = cachePath('electron');
  mkdirSync(profile, { recursive: true });
  app.setPath('userData', profile);
  return app.requestSingleInstanceLock({ folder: firstFolder });
}

function listen(): void {
  app.on('second-instance', (_event, _argv, _cwd, data) => show(folderInHandover(data)));
  // macOS sends the folder that launched the app before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show(path);
  });
  app.on('window-all-closed', () => app.quit());
  app.on('will-quit', (event) => {
    event.preventDefault();
    (desktop?.close() ?? Promise.resolve(0)).then((code) => app.exit(code), crash);
  });
  // Not awaited: Electron becomes ready only after this module has finished.
  app.whenReady().then(start).catch(crash);
}

async function start(): Promise<void> {
  app.setAboutPanelOptions({
    applicationName: manifest.productName,
    applicationVersion: manifest.version,
    copyright: `${manifest.author}, under the ${manifest.license} licence`,
    iconPath: unpacked(installedPath('assets/icon.png')),
  });
  bindSharpToLibvips();
  // Loaded only now, because the studio imports sharp.
  const { Desktop } = await import('./desktop.ts');
  desktop = new Desktop(firstFolder);
}

function show(folder: string | null): void {
  if (desktop) desktop.show(folder);
  else firstFolder = folder ?? firstFolder;
}

function crash(error: unknown): void {
  app.exit(showFatalError(error));
}
