import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { channelOf, type DesktopBridge } from '../common/desktop.ts';

// A critic's page gets this too while the screen is handed over, but desktop/guard.ts answers only the studio's.
const bridge: DesktopBridge<File> = {
  choose: (kind, near) => ipcRenderer.invoke(channelOf('choose'), kind, near),
  open: (path) => ipcRenderer.invoke(channelOf('open'), path),
  reveal: (path) => ipcRenderer.invoke(channelOf('reveal'), path),
  pathOf: (file) => webUtils.getPathForFile(file),
  // The event stays here: it would give the page all of ipcRenderer.
  onGo: (listener) => void ipcRenderer.on(channelOf('go'), (_event, place: string) => listener(place)),
};

contextBridge.exposeInMainWorld('sweatboxDesktop', bridge);
