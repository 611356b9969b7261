// What the window's pages may do, and holding them to it. Whatever is not allowed here is denied.
import type { IpcMainInvokeEvent, Session, WebContents, WebPreferences } from 'electron';
import type { Studio } from '../server/index.ts';

export type StudioAddress = Pick<Studio, 'url' | 'origin'>;

export const HARDENED: WebPreferences = {
  contextIsolation: true,
  sandbox: true,
  webSecurity: true,
  nodeIntegration: false,
  nodeIntegrationInSubFrames: false,
  webviewTag: false,
  // Kept in memory: the port may change at any start, so storage on disk would only pile up.
  partition: 'studio',
};

const PERMISSIONS = ['clipboard-sanitized-write', 'fullscreen'];
const LOCAL_SCHEMES = ['data:', 'devtools:'];

function isStudioPage(studio: StudioAddress, url: string): boolean {
  return URL.parse(url)?.href.startsWith(studio.url) ?? false;
}

/** The main frame stays in the studio, or on the screen that it hands over. The bridge answers only the first. */
function mayNavigate(studio: StudioAddress, url: string, isMainFrame: boolean): boolean {
  if (!isMainFrame) return isOurs(studio, url);
  return isStudioPage(studio, url) || (isOurs(studio, url) && new URL(url).pathname.startsWith('/screen/'));
}

function mayRequest(studio: StudioAddress, url: string): boolean {
  return isOurs(studio, url) || LOCAL_SCHEMES.some((scheme) => url.startsWith(scheme));
}

function mayUse(studio: StudioAddress, permission: string, asker: string): boolean {
  return PERMISSIONS.includes(permission) && isOurs(studio, asker);
}

function isOurs(studio: StudioAddress, url: string): boolean {
  return URL.parse(url)?.origin === studio.origin;
}

/** Holds a window to policy.ts. */
export function guardContents(contents: WebContents, studio: StudioAddress): void {
  const checkNavigation = (event: Electron.Event<{ url: string; isMainFrame: boolean }>): void => {
    if (!mayNavigate(studio, event.url, event.isMainFrame)) event.preventDefault();
  };
  contents.on('will-frame-navigate', checkNavigation);
  contents.on('will-redirect', checkNavigation);
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
}

export function guardSession(session: Session, studio: StudioAddress): void {
  // Electron grants whatever either of these two is not there to refuse.
  session.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(mayUse(studio, permission, requestingUrl)),
  );
  session.setPermissionCheckHandler((_contents, permission, origin) => mayUse(studio, permission, origin));
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !mayRequest(studio, url) }));
}

/** The spelling checker downloads a dictionary for each of its languages, unasked. */
export function stopSpellChecker(session: Session): void {
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
}

/** Wraps every handler of a call from the preload, so that only the studio's own frame is answered. */
export function fromStudioOnly<Given extends unknown[], Answer>(
  studio: StudioAddress,
  handler: (...given: Given) => Answer,
): (event: IpcMainInvokeEvent, ...given: Given) => Answer {
  return ({ senderFrame }, ...given) => {
    // A frame that has navigated away or been destroyed since it called is null.
    if (senderFrame?.parent === null && isStudioPage(studio, senderFrame.url)) return handler(...given);
    throw new Error('Only the studio may ask this of the desktop app.');
  };
}
