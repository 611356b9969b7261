// The families of public lots, each read into the takes and footage that it offers.

import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseRate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { stageStills } from '../../media/index.ts';
import { readOnce } from '../files.ts';
import type { Lot } from '../lot.ts';
import { isPublic, reach, reachAll, reachFirst, reachJson } from './checkout.ts';
import { asNumber, field, listAt } from './fields.ts';
import { batch, batchSubject, plannedKeys } from './held-keys.ts';
import { inLine, movieFootage, NO_OFFERS, type Offer, type OfferedMedia, type Offers } from './offer.ts';

/** In the order that work passes through them. A lot may belong to several. */
const FAMILIES = [batch, batchSubject, plannedKeys, vectorShot, assembled];

export async function readOffers(lot: Lot): Promise<Offers> {
  if (!isPublic(lot)) return NO_OFFERS;
  const found = await readOnce(lot, 'offers', () => Promise.all(FAMILIES.map((family) => family(lot))));
  return {
    takes: found.flatMap(({ takes }) => takes),
    footage: found.findLast(({ footage }) => footage)?.footage ?? null,
  };
}

/** Assembled subjects: a movie in integrated/, and a frozen copy of each earlier one in integrated/revisions/. */
async function assembled(lot: Lot): Promise<Offers> {
  const current = join(lot.path, 'integrated');
  const frozen = await reachAll(lot, join(current, 'revisions'));
  const revision = async (folder: string): Promise<Omit<Offer, 'parent'> | null> => {
    const path = await reach(lot, folder, 'cartoon.mp4');
    if (!path) return null;
    const isCurrent = folder === current;
    return {
      name: isCurrent ? 'integrated' : `integrated-${basename(folder)}`,
      files: [path],
      citedAs: isCurrent ? [path, join(folder, 'shot.json'), join(folder, 'comparison.mp4')] : [folder],
      prepare: async () => {
        const keys = listAt(await reachJson(lot, folder, 'shot.json'), 'keys').map(asNumber);
        return { path, keys: keys.filter(Number.isInteger) };
      },
    };
  };
  const excerpts = [current, ...frozen.toReversed()].map((folder) => join(folder, 'source-excerpt.mp4'));
  return {
    takes: inLine(await Promise.all([...frozen, current].map(revision))),
    footage: movieFootage(await reachFirst(lot, excerpts)),
  };
}

/** Original, rig, mask and puppet lots: one playable shot.json, which also lists the footage. */
async function vectorShot(lot: Lot): Promise<Offers> {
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
