import { isAbsolute } from 'node:path';
import { inspect } from 'node:util';
import { type BrowserWindow, clipboard, dialog, type OpenDialogOptions } from 'electron';
import type { Progress } from '../../common/work.ts';
import { diagnose, verdictOf } from '../doctor/index.ts';
import { userMessage } from '../system/errors.ts';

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
    message: verdictOf(diagnosis),
    detail,
    buttons: ['OK', 'Copy'],
    noLink: true,
  });
  if (response === 1) await clipboard.writeText(detail);
}

/** Also prints the error, for whoever started Sweatbox from a terminal. */
export function showError(error: unknown): void {
  const message = userMessage(error);
  console.error(message ?? error);
  dialog.showErrorBox(message ? 'Sweatbox cannot do that' : 'Sweatbox hit a bug', message ?? inspect(error));
}
