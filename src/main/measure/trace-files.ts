// Tracing whatever paths a user gives: single images, folders of frames and movies.

import { stat } from 'node:fs/promises';
import { findTest, type TestEntry } from '../../common/measure/index.ts';
import { isImageName } from '../../common/media-formats.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { animatedFormat, greyOfImage, openClip, READ_AHEAD } from '../media/index.ts';
import { ahead, unlessMissing } from '../system/index.ts';
import { byPixels, type Trace, traceClip, tracePictures } from '../vision/index.ts';
import { meets } from './finding.ts';

interface Found extends Trace {
  path: string;
  /** In a movie, the frame on which the drawing first appears, from 0. */
  frame?: number;
}

export interface TracedFile extends Found {
  /** Whether it meets T1's bar. */
  passes: boolean;
}

/** An image stands for itself alone, even if it is one of a sequence. */
export async function traceFiles(paths: string[], work: Work = {}): Promise<TracedFile[]> {
  const stills: string[] = [];
  for (const path of new Set(paths)) if (await isStill(path)) stills.push(path);
  const greys = ahead(stills, READ_AHEAD, (path) => greyOfImage(path, work.signal));
  const { traces, exposure } = await tracePictures({ greys, names: stills, numbering: byPixels() }, work);
  const found: Found[][] = [];
  for (const path of paths) {
    const trace = traces[exposure[stills.indexOf(path)] ?? -1];
    found.push(trace ? [{ path, ...trace }] : await traceMedia(path, work));
  }
  const { bar } = findTest('T1') as TestEntry;
  return found.flat().map((file) => ({ ...file, passes: meets(file.recall, bar) && file.piecesKept === 1 }));
}

async function isStill(path: string): Promise<boolean> {
  const stats = await unlessMissing(stat(path));
  return !!stats?.isFile() && isImageName(path) && !(await animatedFormat(path));
}

async function traceMedia(path: string, work: Work): Promise<Found[]> {
  const clip = await openClip(path, {}, work);
  const { kind, files } = clip.media;
  if (kind === 'vector')
    throw new Refusal(`${path} is in strokes already. Give an image, a folder or a movie.`);
  const { traces, exposure } = await traceClip(clip, work);
  if (kind === 'movie')
    return traces.map((trace, drawing) => ({ path, frame: exposure.indexOf(drawing), ...trace }));
  return files.map((file, picture) => ({
    path: file,
    ...(traces[exposure[clip.starts[picture] as number] as number] as Trace),
  }));
}
