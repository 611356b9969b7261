import { DEFAULT_RATE, type Rate } from '../../../common/rate.ts';
import type { Work } from '../../../common/work.ts';
import { sha256, together } from '../../system/index.ts';
import { cachedJson } from '../cache.ts';
import type { Clip, Content } from '../clip.ts';
import { animatedFormat } from '../images/read-header.ts';
import { readAnimatedWebp } from './animated-webp.ts';
import { hashFiles, requireUnchanged } from './file-hashes.ts';
import { type FoundMedia, findMedia } from './find-media.ts';
import { readMovie } from './read-movie.ts';
import { readSequence } from './read-sequence.ts';
import { nameZips } from './zips.ts';

interface Opening {
  /** The rate of images and sheets. Other media has its own. */
  fps?: Rate;
  /** A movie's picture track, where it is not to be chosen. */
  track?: number;
}

/**
 * Opens a movie, a GIF, a folder of numbered images or one of its files, a still, a vector shot, an
 * exposure sheet, or a zip of any of these.
 */
export function openClip(path: string, opening: Opening = {}, work: Work = {}): Promise<Clip> {
  return open(path, opening, work).catch(nameZips);
}

async function open(path: string, opening: Opening, work: Work): Promise<Clip> {
  const found = await findMedia(path, work);
  const { kind, files } = found;
  if (kind === 'sheet')
    return (await import('../xdts/open-sheet.ts')).openSheet(files[0] as string, opening.fps, work);
  const hashes = await hashFiles(files, work);
  const content = await readContent(found, hashes, opening, work);
  // What is cached of one track must not be taken for another's.
  const marks = content.coding.track ? [`track ${content.coding.track}`] : [];
  return { ...content, media: { kind, files }, hashes, digest: sha256([...hashes, ...marks].join('\n')) };
}

export function openClips(paths: string[], opening: Opening, work: Work = {}): Promise<Clip[]> {
  return together(paths, (path, signal) => openClip(path, opening, { ...work, signal }), work.signal);
}

function readContent(
  found: FoundMedia,
  hashes: string[],
  { fps, track }: Opening,
  work: Work,
): Promise<Content> {
  const { kind, files } = found;
  if (kind === 'sequence') return readSequence(found, hashes, fps ?? DEFAULT_RATE, work);
  const path = files[0] as string;
  const read = async (): Promise<Content> => {
    if (kind === 'vector') return (await import('./vector.ts')).readVector(path);
    return (await animatedFormat(path)) === 'WebP' ? readAnimatedWebp(path) : readMovie(path, work, track);
  };
  const readUnchanged = async (): Promise<Content> => {
    const content = await read();
    await requireUnchanged(files, hashes, work.signal);
    return content;
  };
  return cachedJson([kind, hashes, track], readUnchanged, work.signal);
}
