/** What the archive dialogs suggest next, for as long as the page is open. */
export const lastUsed = { folder: '~/Sweatbox archives', bag: '' };
