// What the window's pages may do. Whatever is not allowed here is denied.
import type { WebPreferences } from 'electron';
import type { Studio } from '../server/index.ts';

export type Address = Pick<Studio, 'url' | 'origin'>;

export const HARDENED: WebPreferences = {
  contextIsolation: true,
  sandbox: true,
  webSecurity: true,
  nodeIntegration: false,
  nodeIntegrationInSubFrames: false,
  webviewTag: false,
  // Kept in memory: the port changes at each start, so storage on disk would only pile up.
  partition: 'studio',
};

const PERMISSIONS = ['clipboard-sanitized-write', 'fullscreen'];
const LOCAL_SCHEMES = ['data:', 'devtools:'];

export function isStudioPage(studio: Address, url: string): boolean {
  return URL.parse(url)?.href.startsWith(studio.url) ?? false;
}

/** The main frame stays in the studio, or on the screen that it hands over. The bridge answers only the first. */
export function mayNavigate(studio: Address, url: string, isMainFrame: boolean): boolean {
  if (!isMainFrame) return isOurs(studio, url);
  return isStudioPage(studio, url) || (isOurs(studio, url) && new URL(url).pathname.startsWith('/screen/'));
}

export function mayRequest(studio: Address, url: string): boolean {
  return isOurs(studio, url) || LOCAL_SCHEMES.some((scheme) => url.startsWith(scheme));
}

export function mayUse(studio: Address, permission: string, asker: string): boolean {
  return PERMISSIONS.includes(permission) && isOurs(studio, asker);
}

function isOurs(studio: Address, url: string): boolean {
  return URL.parse(url)?.origin === studio.origin;
}
