// The poses that came with a take, or that lie beside a public lot's shot.
import rigSchema from '../../../../schemas/rig.schema.json' with { type: 'json' };
import type { RigFile } from '../../../common/formats/rig.ts';
import { inNaturalOrder } from '../../../common/words.ts';
import { isOurs, type Lot, readRecord } from '../../lots/lot.ts';
import { reachAll, reachJson } from '../../lots/public/checkout.ts';
import { listAt } from '../../lots/public/fields.ts';
import { isOffer } from '../../lots/takes/shelf.ts';
import { readStoredTrack } from '../../lots/takes/tracks.ts';
import { checker } from '../../system/schema.ts';
import { isLack } from '../finding.ts';
import type { OpenSubject, Subject } from '../subject.ts';

const checkRig = checker<RigFile>(rigSchema);
const checkOwnRig = checker<RigFile>({ ...rigSchema, additionalProperties: false });

export async function readRigFile(lot: Lot): Promise<RigFile | null> {
  // A public lot's rig holds much else. In one of ours, another field is a slip of the pen.
  const check = isOurs(lot) ? checkOwnRig : checkRig;
  const inLowerCase = (value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name.toLowerCase(), each]))
      : value;
  return (
    (await readRecord(lot, 'rig.json', (value, what) => check(inLowerCase(value), what)))?.record ?? null
  );
}

/** The latest that their scripts wrote. It describes their own shot, and no take that was added since. */
export async function publicPoseFile({ lot, shelved }: Subject): Promise<string | undefined> {
  if (isOurs(lot) || !(isOffer(shelved) || shelved.origin)) return undefined;
  return (await reachAll(lot, lot.path, /^drawn_frames(_v\d+_poses)?\.json$/)).sort(inNaturalOrder).at(-1);
}

/** One row for each frame, or null. */
export async function readPoseRows(subject: OpenSubject): Promise<unknown[] | null> {
  const stored = await readStoredTrack(subject.lot, subject.shelved, 'poses');
  if (stored) return stored;
  const shot = await subject.part('shot');
  if (isLack(shot) || subject.take.clip.isRetimed) return null;
  const path = await publicPoseFile(subject);
  const file = path && (await reachJson(subject.lot, path));
  const candidates = [listAt(shot, 'joints'), Array.isArray(file) ? file : listAt(file, 'poses')];
  return candidates.find((rows) => rows.length === subject.facts.frames) ?? null;
}
