import { existsSync } from 'node:fs';
import { executableName, findOnPath, modulePath } from './machine.js';
import { installFromSystem } from './system.js';

export function ensureFfmpeg() {
  if (!hasFfmpeg()) installFromSystem('ffmpeg', hasFfmpeg);
}

/** The three places where the app looks. A wrong FFMPEG_PATH is the app's to report: no install would mend it. */
function hasFfmpeg() {
  const downloaded = modulePath('ffmpeg-static', executableName('ffmpeg'));
  return Boolean(process.env.FFMPEG_PATH || existsSync(downloaded) || findOnPath('ffmpeg'));
}
