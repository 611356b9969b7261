// A screening's file, NAME.screening.json, which lies beside its lots.
import { basename, dirname, join, resolve } from 'node:path';
import schema from '../../../schemas/screening.schema.json' with { type: 'json' };
import type { ScreenedShot, ScreeningRecord } from '../../common/formats/screening.ts';
import { parseFolderName, SCREENING_SUFFIX } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { listed } from '../../common/words.ts';
import { type Lot, openLot } from '../lots/index.ts';
import {
  checker,
  formatJson,
  namesInFolder,
  oneAtATime,
  pathInside,
  portablePath,
  readJson,
  realPathOf,
  replaceFile,
  unlessRefused,
} from '../system/index.ts';

/** Where a screening is, or will be. */
export interface ScreeningAddress {
  folder: string;
  name: string;
}

export interface Screening extends ScreeningAddress {
  record: ScreeningRecord;
}

export const MAX_SHOTS = schema.properties.shots.maxItems;

const checkScreening = checker<ScreeningRecord>(schema);

/** From "FOLDER/NAME", or the path of the file itself. */
export function addressOf(path: string): ScreeningAddress {
  const whole = resolve(path.endsWith(SCREENING_SUFFIX) ? path.slice(0, -SCREENING_SUFFIX.length) : path);
  return { folder: realPathOf(dirname(whole)) ?? dirname(whole), name: parseFolderName(basename(whole)) };
}

export function fileOf({ folder, name }: ScreeningAddress): string {
  return join(folder, name + SCREENING_SUFFIX);
}

export async function screeningNames(folder: string): Promise<string[]> {
  const files = await namesInFolder(folder);
  return files.flatMap((file) =>
    file.endsWith(SCREENING_SUFFIX) && file[0] !== '.' ? file.slice(0, -SCREENING_SUFFIX.length) : [],
  );
}

export async function findScreening(address: ScreeningAddress): Promise<Screening | null> {
  if (!realPathOf(fileOf(address))) return null;
  const record = await readJson(
    await pathInside(address.folder, address.name + SCREENING_SUFFIX),
    checkScreening,
  );
  return { ...address, record };
}

export async function readScreening(address: ScreeningAddress): Promise<Screening> {
  const screening = await findScreening(address);
  if (screening) return screening;
  const names = (await screeningNames(address.folder)).map((name) => `"${name}"`);
  const has =
    names.length > 0
      ? `It has ${listed(names)}.`
      : 'Give the folder of its lots and then its name, as in class/week-1.';
  throw new Refusal(`${address.folder} has no screening named "${address.name}". ${has}`);
}

export async function saveScreening(screening: Screening): Promise<void> {
  await replaceFile(fileOf(screening), formatJson(checkScreening(screening.record, 'The screening')));
}

/** Runs `task` when nothing else on this machine is changing the screening. */
export function changing<T>(address: ScreeningAddress, task: () => Promise<T>): Promise<T> {
  return oneAtATime(fileOf(address), task);
}

export async function lotOf({ folder }: ScreeningAddress, shot: ScreenedShot): Promise<Lot> {
  return openLot(await pathInside(folder, shot.lot));
}

/** How a lot figures in the screenings of the folders above it. */
export async function screenedShotsOf(lot: string): Promise<ScreenedShot[]> {
  const shots: ScreenedShot[] = [];
  for (const address of await screeningsAbove(lot)) {
    const screening = await unlessRefused(findScreening(address));
    shots.push(...(screening?.record.shots.filter((shot) => isOf(lot, address, shot)) ?? []));
  }
  return shots;
}

export async function renameScreenedLot(from: string, to: string): Promise<void> {
  for (const address of await screeningsAbove(from)) {
    await changing(address, async () => {
      const screening = await unlessRefused(findScreening(address));
      const shots = screening?.record.shots.filter((shot) => isOf(from, address, shot)) ?? [];
      for (const shot of shots) shot.lot = portablePath(address.folder, to);
      if (screening && shots.length > 0) await saveScreening(screening);
    });
  }
}

function isOf(lot: string, { folder }: ScreeningAddress, shot: ScreenedShot): boolean {
  return join(folder, shot.lot).normalize() === lot.normalize();
}

async function screeningsAbove(lot: string): Promise<ScreeningAddress[]> {
  const addresses: ScreeningAddress[] = [];
  for (const folder of new Set([dirname(lot), dirname(dirname(lot))]))
    for (const name of (await unlessRefused(screeningNames(folder))) ?? []) addresses.push({ folder, name });
  return addresses;
}
