// Sketches as transparent PNGs, to lay over the take in a drawing program.
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { isSketch, type MarkView, sketchFileName } from '../../../common/review/critic-marks.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { exportFile } from '../../system/exports.ts';
import { paintOverlay } from './paint.ts';

/** Resolves to the path of each, by its mark's id. */
export async function saveSketches(
  lot: Lot,
  marks: MarkView[],
  folder: string,
  work: Work = {},
): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for await (const { id, name, png } of painted(lot, marks, work)) {
    await exportFile(join(folder, name), png);
    paths.set(id, join(folder, name));
  }
  return paths;
}

export async function zipSketches(lot: Lot, marks: MarkView[], work: Work = {}): Promise<Buffer> {
  const zip = new (await import('yazl')).ZipFile();
  for await (const { name, png } of painted(lot, marks, work)) zip.addBuffer(png, name, { compress: false });
  zip.end();
  return buffer(zip.outputStream);
}

async function* painted(
  lot: Lot,
  marks: MarkView[],
  work: Work,
): AsyncGenerator<{ id: string; name: string; png: Buffer }> {
  const sketches = marks.filter(isSketch);
  for (const [done, mark] of sketches.entries()) {
    work.signal?.throwIfAborted();
    work.report?.({ label: 'Painting the sketches', done, total: sketches.length });
    yield { id: mark.id, name: sketchFileName(mark), png: await paintOverlay(lot, mark.place, work) };
  }
}
