// What the desktop app agrees on with its preload and with the command line that starts it.

export const CHOOSE_FOLDER_CHANNEL = 'sweatbox:choose-folder';

/** Printed once the studio is on screen. If Electron dies without saying this, it cannot run here. */
export const WINDOW_OPENED = 'Sweatbox is open in its own window.';
