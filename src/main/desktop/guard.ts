// Holds a window to policy.ts.
import type { IpcMainInvokeEvent, Session, WebContents } from 'electron';
import { type Address, isStudioPage, mayNavigate, mayRequest, mayUse } from './policy.ts';

export function guardContents(contents: WebContents, studio: Address): void {
  const checkNavigation = (event: Electron.Event<{ url: string; isMainFrame: boolean }>): void => {
    if (!mayNavigate(studio, event.url, event.isMainFrame)) event.preventDefault();
  };
  contents.on('will-frame-navigate', checkNavigation);
  contents.on('will-redirect', checkNavigation);
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
}

export function guardSession(session: Session, studio: Address): void {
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
  studio: Address,
  handler: (...given: Given) => Answer,
): (event: IpcMainInvokeEvent, ...given: Given) => Answer {
  return ({ senderFrame }, ...given) => {
    // A frame that has navigated away or been destroyed since it called is null.
    if (senderFrame?.parent === null && isStudioPage(studio, senderFrame.url)) return handler(...given);
    throw new Error('Only the studio may ask this of the desktop app.');
  };
}
