// Adding a take to a lot, whole or not at all.

import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { RepairAction, Take } from '../../../common/formats/take.ts';
import { parseFolderName, personKey } from '../../../common/names.ts';
import { formatRate, type Rate } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { type Clip, openClip, retimed, withMatrix } from '../../media/index.ts';
import { createFolderWhole, formatJson, sha256, unlessRefused, writeOnce } from '../../system/index.ts';
import { keepBytesInGit, lockLot, lotFile } from '../files.ts';
import type { Lot } from '../lot.ts';
import { refuseHiddenTake } from '../removed.ts';
import { systemUser } from '../settings.ts';
import { copyClip, describeClip } from '../stored-media.ts';
import { readAnnotations, saveMatrix } from './annotations.ts';
import { evidentRepair } from './evident-repair.ts';
import { findKnownTake, requireTake } from './known-takes.ts';
import { checkTake, findTake, readTake, TAKES, takeNames } from './takes.ts';
import { readTrack, type TrackKind } from './tracks.ts';

export interface NewTake {
  name: string;
  /** A path. */
  media: string;
  /** The media, where the caller has already opened it. */
  clip?: Clip;
  /** The path of each file, or its rows. */
  poses?: string | unknown[];
  camera?: string | unknown[];
  parent?: string;
  action?: RepairAction;
  note?: string;
  author?: string;
  fps?: Rate;
  /** Keys counted from 0, as in flags, or by the media's own numbers, as in the app. */
  keys?: number[];
  keyNumbers?: number[];
  cycle?: boolean;
  cost?: Take['cost'];
  timing?: number[];
  origin?: Take['origin'];
}

export interface AddedTake {
  take: Take;
  /** False when this very take was already there. */
  created: boolean;
  warnings: string[];
}

export async function addTake(lot: Lot, request: NewTake, work: Work = {}): Promise<AddedTake> {
  const name = parseFolderName(request.name);
  if (!request.origin) await refuseHiddenTake(lot, name);
  if (!request.origin && (await findKnownTake(lot, name))?.record === null)
    throw new Refusal(`"${name}" is the name of one of the lot's own revisions. Give this take another.`);
  const parent = request.parent === undefined ? null : await requireTake(lot, request.parent);
  const clip = request.clip ?? (await openClip(request.media, { fps: request.fps }, work));
  const tracks = await readTracks(request, request.timing?.length ?? clip.frames);
  const take = describeTake({ ...request, name }, parent?.name ?? null, clip);
  for (const [kind, bytes] of tracks) take[kind] = { name: `${kind}.json`, sha256: sha256(bytes) };
  if (parent && !request.origin)
    take.action ??= await evidentRepair(parent, { ...retimed(clip, take.timing), keys: take.keys }, work);

  // A revision comes from the same program, and a difference in tint would tell a critic which take is which.
  const { matrix } = parent && clip.coding.isMatrixAssumed ? await readAnnotations(lot, parent.name) : {};
  const warnings = [...withMatrix(clip, matrix).warnings];
  if (take.synthetic) warnings.push('It is a counterfactual, so its rounds give no pairs or improvements.');
  if (request.cycle === undefined && parent?.record?.cycle)
    warnings.push(`"${parent.name}" is a cycle, but this take plays once. To repeat it, add it as a cycle.`);
  if (clip.media.kind === 'sheet' && take.keys.length === 0) {
    warnings.push('The sheet marks no keys, so they are unknown. Mark them in the studio.');
  }
  if (request.fps && request.fps !== clip.fps) {
    warnings.push(
      `It keeps its own rate of ${formatRate(clip.fps)} fps. A rate can be given only to images.`,
    );
  }

  const added = await lockLot(lot, async (lot) => {
    const existing = await findTake(lot, name);
    if (existing) {
      const action = request.action ?? existing.record.action;
      return { take: sameOrRefuse(existing.record, { ...take, action }), created: false, warnings };
    }
    take.added_at = await timeAfterTakes(lot);
    await keepBytesInGit(lot, TAKES);
    await createFolderWhole(await lotFile(lot, `${TAKES}/${name}`), async (draft) => {
      await copyClip(clip, join(draft, 'media'), work);
      for (const [kind, bytes] of tracks) await writeOnce(join(draft, `${kind}.json`), bytes);
      await writeOnce(join(draft, 'take.json'), formatJson(take));
    });
    return { take, created: true, warnings };
  });
  if (matrix && added.created) await saveMatrix(lot, name, matrix);
  return added;
}

/** Now, unless a take seems later, as one from a machine whose clock is fast can. The last to be added is the newest. */
async function timeAfterTakes(lot: Lot): Promise<string> {
  const takes = await Promise.all((await takeNames(lot)).map((name) => unlessRefused(readTake(lot, name))));
  const times = takes.map((take) => Date.parse(take?.record.added_at ?? '') + 1 || 0);
  return new Date(Math.max(Date.now(), ...times)).toISOString();
}

function describeTake(request: NewTake, parent: string | null, clip: Clip): Take {
  const author = (request.author ?? systemUser()).trim();
  if (personKey(author) === '') throw new Refusal("The author's name is blank. Say who made the take.");
  const take: Take = {
    format_version: 1,
    name: request.name,
    parent,
    action: request.action ?? null,
    ...(request.note?.trim() && { note: request.note.trim() }),
    author,
    added_at: new Date().toISOString(),
    keys: keysOf(request, retimed(clip, request.timing)),
    cycle: request.cycle ?? false,
    ...(clip.isSynthetic && { synthetic: true }),
    ...(request.cost && { cost: request.cost }),
    media: describeClip(clip),
    ...(request.timing && { timing: request.timing }),
    ...(request.origin && { origin: request.origin }),
  };
  return checkTake(take, 'The take');
}

function keysOf({ media, keys, keyNumbers }: NewTake, clip: Clip): number[] {
  const first = keyNumbers ? clip.firstNumber : 0;
  const last = first + clip.frames - 1;
  const numbers = [...new Set(keyNumbers ?? keys ?? clip.keys)].sort((a, b) => a - b);
  const outside = numbers.find((number) => number < first || number > last);
  if (outside === undefined) return numbers.map((number) => number - first);
  throw new Refusal(`${media} has no frame ${outside} to be a key. Its frames run from ${first} to ${last}.`);
}

async function readTracks(request: NewTake, frames: number): Promise<Map<TrackKind, Buffer>> {
  const tracks = new Map<TrackKind, Buffer>();
  for (const kind of ['poses', 'camera'] as const) {
    const given = request[kind];
    if (typeof given === 'string') tracks.set(kind, await readTrack(kind, given, frames));
    else if (given) tracks.set(kind, Buffer.from(formatJson(given)));
  }
  return tracks;
}

function sameOrRefuse(existing: Take, wanted: Take): Take {
  const fields = Object.keys({ ...existing, ...wanted }) as (keyof Take)[];
  const differing = fields.filter(
    (field) => field !== 'added_at' && field !== 'name' && !isDeepStrictEqual(existing[field], wanted[field]),
  );
  if (differing.length === 0) return existing;
  throw new Refusal(
    `There is already a take named "${existing.name}", which differs in its ${listed(differing)}. ` +
      'A take never changes: give this one another name, or remove the other first.',
  );
}
