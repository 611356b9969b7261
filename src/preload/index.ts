import { contextBridge, ipcRenderer } from 'electron';
import type { DesktopBridge } from '../common/api.ts';
import { CHOOSE_FOLDER_CHANNEL } from '../common/desktop.ts';

// Electron runs this in the main frame only, and desktop/policy.ts keeps that frame on the studio's page.
const bridge: DesktopBridge = { chooseFolder: () => ipcRenderer.invoke(CHOOSE_FOLDER_CHANNEL) };

contextBridge.exposeInMainWorld('sweatboxDesktop', bridge);
