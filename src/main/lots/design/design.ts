// The doodle that a lot's character comes from.

import type { Design } from '../../../common/formats/design.ts';
import { Refusal } from '../../../common/refusal.ts';
import { writeOnce } from '../../system/durable.ts';
import { sha256 } from '../../system/hash.ts';
import { parseJson, readJson, readSmallFile } from '../../system/json.ts';
import { type Hashed, type Lot, lotFile, readRecord } from '../lot.ts';
import { findRecord } from '../public/subject.ts';
import { checkDesign } from './record.ts';

export const DESIGN_FILE = 'design.json';

export function readDesign(lot: Lot): Promise<Hashed<Design> | null> {
  return readRecord(lot, DESIGN_FILE, checkDesign);
}

/** The lot's doodle, which a sibling of a public lot may keep for it. */
export async function findDesign(lot: Lot): Promise<Design | null> {
  const path = await findRecord(lot, DESIGN_FILE);
  return path ? readJson(path, checkDesign) : null;
}

export async function findDoodle(lot: Lot): Promise<Design['drawing'] | null> {
  return (await findDesign(lot))?.drawing ?? null;
}

/** The bytes of a user's file, once it is known to hold a doodle. */
export async function openDesign(path: string): Promise<Buffer> {
  const bytes = await readSmallFile(path);
  parseJson(bytes, path, checkDesign);
  return bytes;
}

export async function storeDesign(lot: Lot, bytes: Buffer): Promise<void> {
  await writeOnce(await lotFile(lot, DESIGN_FILE), bytes);
  if ((await readDesign(lot))?.sha256 !== sha256(bytes)) {
    throw new Refusal(`${lot.path} already has another doodle. A lot keeps its design: make a new lot.`);
  }
}
