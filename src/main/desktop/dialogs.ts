import { inspect } from 'node:util';
import { type BrowserWindow, dialog } from 'electron';
import { userMessage } from '../system/errors.ts';

export async function chooseFolder(window: BrowserWindow): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: 'Choose a folder',
    properties: ['openDirectory', 'createDirectory'],
  });
  return filePaths[0] ?? null;
}

/** Also prints the error, for whoever started Sweatbox from a terminal. */
export function showError(error: unknown): void {
  const message = userMessage(error);
  console.error(message ?? error);
  dialog.showErrorBox(message ? 'Sweatbox cannot do that' : 'Sweatbox hit a bug', message ?? inspect(error));
}
