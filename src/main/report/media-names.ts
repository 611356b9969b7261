import { basename, dirname, extname } from 'node:path';
import { sha256 } from '../system/index.ts';

export const MEDIA_FOLDER = 'media';
export const MEDIA_TYPES: Record<string, string> = {
  '.mp4': 'video/mp4',
  '.jpg': 'image/jpeg',
  '.png': 'image/png',
};

/** A quoted URL of `MediaNames`. Users' text cannot match it, since its quotes are escaped. */
export const MEDIA_URL = /(?<=")(media\/[0-9a-f]{16}\.\w{3})(?=")/;

/** Gives files of the cache their URLs in a report, and keeps track of those that a page has used. */
export class MediaNames {
  /** By URL. */
  readonly paths = new Map<string, string>();

  urlOf(path: string): string {
    // The cache names each file, or its folder, by a hash of all that went into it.
    const name = sha256(`${basename(dirname(path))}/${basename(path)}`);
    const url = `${MEDIA_FOLDER}/${name.slice(0, 16)}${extname(path)}`;
    this.paths.set(url, path);
    return url;
  }
}
