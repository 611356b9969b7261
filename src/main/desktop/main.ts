// The desktop app's entry: one instance, to which later launches hand their folder.
import { mkdirSync } from 'node:fs';
import { app } from 'electron';
import manifest from '../../../package.json' with { type: 'json' };
import { cachePath, installedPath, unpacked } from '../system/places.ts';
import { Desktop } from './desktop.ts';
import { showError } from './dialogs.ts';
import { folderInArguments, folderInHandover } from './launch.ts';

let firstFolder = folderInArguments(process.argv, app.isPackaged);
let desktop: Desktop | undefined;

// The single-instance lock lives in Chromium's profile, so each SWEATBOX_HOME gets a window of its own.
const profile = cachePath('electron');
mkdirSync(profile, { recursive: true });
app.setPath('userData', profile);

if (app.requestSingleInstanceLock({ folder: firstFolder })) {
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
} else {
  app.quit();
}

function start(): void {
  app.setAboutPanelOptions({
    applicationName: manifest.productName,
    applicationVersion: manifest.version,
    copyright: `${manifest.author}, under the ${manifest.license} licence`,
    iconPath: unpacked(installedPath('assets/icon.png')),
  });
  desktop = new Desktop(firstFolder);
}

function show(folder: string | null): void {
  if (desktop) desktop.show(folder);
  else firstFolder = folder ?? firstFolder;
}

function crash(error: unknown): void {
  showError(error);
  app.exit(1);
}
