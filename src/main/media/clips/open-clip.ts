import { DEFAULT_RATE, type Rate } from '../../../common/rate.ts';
import type { Work } from '../../../common/work.ts';
import { sha256, together } from '../../system/index.ts';
import { cachedJson } from '../cache.ts';
import type { Clip, Content } from '../clip.ts';
import { hashFiles, requireUnchanged } from './file-hashes.ts';
import { type FoundMedia, findMedia } from './find-media.ts';
import { readMovie } from './read-movie.ts';
import { readSequence } from './read-sequence.ts';

/**
 * Opens a movie, a GIF, a folder of numbered images or one of its files, a still, a vector shot or an
 * exposure sheet. `fps` is the rate of images and sheets; other media has its own.
 */
export async function openClip(path: string, { fps }: { fps?: Rate } = {}, work: Work = {}): Promise<Clip> {
  return openFound(await findMedia(path), fps, work);
}

/** One image, without the others of its sequence. */
export function openImage(path: string, work: Work = {}): Promise<Clip> {
  return openFound({ kind: 'sequence', files: [path], numbers: [0], warnings: [] }, undefined, work);
}

async function openFound(found: FoundMedia, fps: Rate | undefined, work: Work): Promise<Clip> {
  const { kind, files } = found;
  if (kind === 'sheet')
    return (await import('../xdts/open-sheet.ts')).openSheet(files[0] as string, fps, work);
  const hashes = await hashFiles(files, work);
  const content = await readContent(found, hashes, fps ?? DEFAULT_RATE, work);
  return { ...content, media: { kind, files }, hashes, digest: sha256(hashes.join('\n')) };
}

export function openClips(paths: string[], options: { fps?: Rate }, work: Work = {}): Promise<Clip[]> {
  return together(paths, (path, signal) => openClip(path, options, { ...work, signal }), work.signal);
}

function readContent(found: FoundMedia, hashes: string[], fps: Rate, work: Work): Promise<Content> {
  const { kind, files } = found;
  if (kind === 'sequence') return readSequence(found, hashes, fps, work);
  const read = async (): Promise<Content> => {
    const reader = kind === 'movie' ? readMovie : (await import('./vector.ts')).readVector;
    const content = await reader(files[0] as string, work);
    await requireUnchanged(files, hashes, work.signal);
    return content;
  };
  return cachedJson([kind, hashes], read, work.signal);
}
