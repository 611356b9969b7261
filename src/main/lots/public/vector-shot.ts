// Original, rig, mask and puppet lots: one playable shot.json, which also lists the footage.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseRate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { stageStills } from '../../media/index.ts';
import type { Lot } from '../lot.ts';
import { reach, reachJson } from './checkout.ts';
import { asNumber, field, listAt } from './fields.ts';
import { inLine, NO_OFFERS, type OfferedMedia, type Offers } from './offer.ts';

export async function vectorShot(lot: Lot): Promise<Offers> {
  const path = join(lot.path, 'shot.json');
  const shot = await reachJson(lot, path);
  if (listAt(shot, 'cast.frames').length === 0) return NO_OFFERS;
  const frames = listAt(shot, 'footage').map(String);
  const footage = async (): Promise<OfferedMedia> => {
    const images: Buffer[] = [];
    for (const frame of frames) images.push(await readFrame(lot, frame));
    const extension = /^data:image\/png|\.png$/i.test(frames[0] ?? '') ? 'png' : 'jpg';
    return {
      path: await stageStills(images, extension),
      fps: parseRate(asNumber(field(shot, 'fps')).toFixed(3)),
    };
  };
  // Checkouts often leave the frames out, and the drawing plays without them.
  const [first] = frames;
  const hasFootage =
    first?.startsWith('data:') || (first !== undefined && (await reach(lot, lot.path, first)));
  return {
    takes: inLine([{ name: 'shot', files: [path], citedAs: [path], prepare: async () => ({ path }) }]),
    footage: hasFootage ? footage : null,
  };
}

async function readFrame(lot: Lot, frame: string): Promise<Buffer> {
  if (frame.startsWith('data:')) return Buffer.from(frame.slice(frame.indexOf(',') + 1), 'base64');
  const path = await reach(lot, lot.path, frame);
  if (path) return readFile(path);
  throw new Refusal(`${lot.path}: shot.json lists the footage frame "${frame}", which is not in the lot.`);
}
