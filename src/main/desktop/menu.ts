// The menus, as plain data.
import type { ContextMenuParams, MenuItemConstructorOptions as MenuItem } from 'electron';

interface MenuState {
  platform: NodeJS.Platform;
  isPackaged: boolean;
  /** False until there is a studio, and while a critic has the screen. */
  isInStudio: boolean;
  recent: string[];
}

export interface MenuActions {
  choose: (kind: 'folder' | 'zip') => void;
  /** Null for the demo. */
  open: (folder: string | null) => void;
  reveal: () => void;
  go: (page: string) => void;
  step: (offset: -1 | 1) => void;
  diagnose: () => void;
  showLicences: () => void;
}

const SEPARATOR: MenuItem = { type: 'separator' };
const FILE_MANAGERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'Finder', win32: 'Explorer' };

export function menuTemplate(state: MenuState, actions: MenuActions): MenuItem[] {
  const isMac = state.platform === 'darwin';
  const inStudio = (items: MenuItem[]): MenuItem[] =>
    items.map((item) => (item.label ? { enabled: state.isInStudio, ...item } : item));
  const go = (label: string, accelerator: string, page: string): MenuItem => ({
    label,
    accelerator,
    click: () => actions.go(page),
  });
  // A single "&" would mark the next letter as the item's key, and not be shown.
  const recent = (state.isInStudio ? state.recent : []).map(
    (folder): MenuItem => ({ label: folder.replaceAll('&', '&&'), click: () => actions.open(folder) }),
  );
  const file: MenuItem[] = [
    go('Compare Two Takes…', 'CmdOrCtrl+N', '/?dialog=compare'),
    go('New Lot…', 'CmdOrCtrl+Shift+N', '/?dialog=lot'),
    SEPARATOR,
    { label: 'Open Folder…', accelerator: 'CmdOrCtrl+O', click: () => actions.choose('folder') },
    { label: 'Open Archive…', accelerator: 'CmdOrCtrl+Shift+O', click: () => actions.choose('zip') },
    { label: 'Open Recent', enabled: recent.length > 0, submenu: recent },
    { label: 'Open the Demo', click: () => actions.open(null) },
    SEPARATOR,
    { label: `Show in ${FILE_MANAGERS[state.platform] ?? 'File Manager'}`, click: actions.reveal },
    SEPARATOR,
    { role: isMac ? 'close' : 'quit' },
  ];
  const view: MenuItem[] = [
    { role: 'reload' },
    ...onlyIf(!state.isPackaged, { role: 'toggleDevTools' }),
    SEPARATOR,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    SEPARATOR,
    { role: 'togglefullscreen' },
  ];
  const pages: MenuItem[] = [
    { label: 'Back', accelerator: isMac ? 'Cmd+[' : 'Alt+Left', click: () => actions.step(-1) },
    { label: 'Forward', accelerator: isMac ? 'Cmd+]' : 'Alt+Right', click: () => actions.step(1) },
    SEPARATOR,
    go('Lots', 'CmdOrCtrl+1', '/'),
    go('Screenings', 'CmdOrCtrl+2', '/screenings'),
    go('Learn', 'CmdOrCtrl+3', '/learn'),
  ];
  const help: MenuItem[] = [
    { label: 'Check This Installation…', click: actions.diagnose },
    { label: 'Third-Party Licences', click: actions.showLicences },
    ...onlyIf(!isMac, { role: 'about' }),
  ];
  return [
    ...onlyIf(isMac, { role: 'appMenu' }),
    { label: '&File', submenu: inStudio(file) },
    { role: 'editMenu' },
    { label: '&View', submenu: view },
    { label: '&Go', submenu: inStudio(pages) },
    { role: 'windowMenu' },
    { role: 'help', submenu: help },
  ];
}

/** Electron has no menu of its own for a right click on text. */
export function textMenuTemplate({ isEditable, selectionText, editFlags }: ContextMenuParams): MenuItem[] {
  if (!isEditable) return onlyIf(selectionText !== '', { role: 'copy' });
  return [
    { role: 'cut', enabled: editFlags.canCut },
    { role: 'copy', enabled: editFlags.canCopy },
    { role: 'paste', enabled: editFlags.canPaste },
    { role: 'selectAll' },
  ];
}

function onlyIf(isWanted: boolean, item: MenuItem): MenuItem[] {
  return isWanted ? [item] : [];
}
