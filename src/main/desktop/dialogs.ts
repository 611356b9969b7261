import { isAbsolute } from 'node:path';
import { inspect } from 'node:util';
import { type BrowserWindow, clipboard, dialog, type OpenDialogOptions } from 'electron';
import type { Progress } from '../../common/work.ts';
import { describeDiagnosis, diagnose } from '../doctor/index.ts';
import { userMessage } from '../system/index.ts';

/** Two dialogs, since on Windows and Linux one cannot offer both files and folders. */
const CHOOSERS: Record<'folder' | 'zip', OpenDialogOptions> = {
  folder: { title: 'Choose a folder', properties: ['openDirectory', 'createDirectory'] },
  zip: {
    title: 'Choose an archive',
    properties: ['openFile'],
    filters: [{ name: 'Zip', extensions: ['zip'] }],
  },
};

/** Left to itself, Electron starts every dialog in Downloads. */
export async function choosePath(
  window: BrowserWindow,
  kind: keyof typeof CHOOSERS,
  near: string,
): Promise<string | null> {
  const options = { ...CHOOSERS[kind], ...(isAbsolute(near) && { defaultPath: near }) };
  return (await dialog.showOpenDialog(window, options)).filePaths[0] ?? null;
}

export async function askWhenToQuit(
  window: BrowserWindow,
  { label }: Progress,
): Promise<'after' | 'now' | null> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: 'Sweatbox is still working.',
    detail: `${label}… If you stop it, nothing is left half-written.`,
    buttons: ['Quit When Done', 'Stop and Quit', 'Cancel'],
    defaultId: 0,
    cancelId: 2,
    noLink: true,
  });
  return (['after', 'now'] as const)[response] ?? null;
}

export async function showDiagnosis(window: BrowserWindow): Promise<void> {
  const diagnosis = await diagnose();
  const detail = diagnosis.checks
    .map(({ name, found, remedy }) => `${name}: ${found} ${remedy ?? ''}`.trimEnd())
    .join('\n\n');
  const { response } = await dialog.showMessageBox(window, {
    type: diagnosis.ok ? 'info' : 'warning',
    message: describeDiagnosis(diagnosis),
    detail,
    buttons: ['OK', 'Copy'],
    noLink: true,
  });
  if (response === 1) await clipboard.writeText(detail);
}

/** Closing the window interrupts whatever was going on, which is no news to the user. */
export function showError(window: BrowserWindow, error: unknown): void {
  if (window.isDestroyed()) return;
  const [message, detail] = reported(error);
  void dialog.showMessageBox(window, { type: 'error', message, detail });
}

/**
 * Needs no window, but halts the server, and every critic on it, until it is answered.
 * Returns the exit code, which is 2 for refused input as on the command line.
 */
export function showFatalError(error: unknown): number {
  dialog.showErrorBox(...reported(error));
  return userMessage(error) === null ? 1 : 2;
}

/** Also prints the error, for whoever started Sweatbox from a terminal. */
function reported(error: unknown): [title: string, detail: string] {
  const message = userMessage(error);
  console.error(message ?? error);
  return message ? ['Sweatbox cannot do that', message] : ['Sweatbox hit a bug', inspect(error)];
}
