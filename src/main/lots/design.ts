// The doodle that a lot's character comes from.

import designSchema from '../../../schemas/design.schema.json' with { type: 'json' };
import type { Design } from '../../common/formats/design.ts';
import { Refusal } from '../../common/refusal.ts';
import { writeOnce } from '../system/durable.ts';
import { sha256 } from '../system/hash.ts';
import { parseJson, readJson, readSmallFile } from '../system/json.ts';
import { forgivingChecker } from '../system/schema.ts';
import { type Hashed, type Lot, lotFile, readRecord } from './lot.ts';
import { findRecord } from './public/subject.ts';

export const DESIGN_FILE = 'design.json';

const checkShape = forgivingChecker<Design>(designSchema);

export function readDesign(lot: Lot): Promise<Hashed<Design> | null> {
  return readRecord(lot, DESIGN_FILE, checkDesign);
}

/** The strokes of the lot's doodle, which a sibling of a public lot may keep for it. */
export async function findDoodle(lot: Lot): Promise<Design['drawing'] | null> {
  const path = await findRecord(lot, DESIGN_FILE);
  return path ? (await readJson(path, checkDesign)).drawing : null;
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

/** Quick, Draw!'s CSV export holds the drawing as a string of JSON, and some records keep it so. */
function checkDesign(value: unknown, what: string): Design {
  const isNested = value instanceof Object && 'drawing' in value && typeof value.drawing === 'string';
  const design = isNested
    ? parseJson(Buffer.from(String(value.drawing)), what, (drawing) =>
        checkShape({ ...value, drawing }, what),
      )
    : checkShape(value, what);
  const uneven = design.drawing.findIndex(([xs, ys]) => xs?.length !== ys?.length);
  if (uneven < 0) return design;
  throw new Refusal(`${what}: drawing.${uneven} must be a list of x and an equally long list of y.`);
}
