import type { MenuItemConstructorOptions as MenuItem } from 'electron';

interface MenuOptions {
  isMac: boolean;
  isPackaged: boolean;
  onOpenFolder: () => void;
}

export function menuTemplate({ isMac, isPackaged, onOpenFolder }: MenuOptions): MenuItem[] {
  const file: MenuItem[] = [
    { label: 'Open Folder…', accelerator: 'CmdOrCtrl+O', click: onOpenFolder },
    { type: 'separator' },
    { role: isMac ? 'close' : 'quit' },
  ];
  const view: MenuItem[] = [
    { role: 'reload' },
    ...onlyIf(!isPackaged, { role: 'toggleDevTools' }),
    { type: 'separator' },
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { type: 'separator' },
    { role: 'togglefullscreen' },
  ];
  return [
    ...onlyIf(isMac, { role: 'appMenu' }),
    { label: 'File', submenu: file },
    { role: 'editMenu' },
    { label: 'View', submenu: view },
    { role: 'windowMenu' },
  ];
}

function onlyIf(isWanted: boolean, item: MenuItem): MenuItem[] {
  return isWanted ? [item] : [];
}
