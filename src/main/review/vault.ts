// What a round keeps in the user's own folder, away from the lot: its sides, its seats' secrets, and a
// copy of each verdict as it arrived.

import { readFile } from 'node:fs/promises';
import intakeSchema from '../../../schemas/intake.schema.json' with { type: 'json' };
import sealSchema from '../../../schemas/seal.schema.json' with { type: 'json' };
import type { Intake } from '../../common/formats/intake.ts';
import type { Seal } from '../../common/formats/seal.ts';
import { OWNER_ONLY, writeOnce } from '../system/durable.ts';
import { unlessMissing } from '../system/errors.ts';
import { namesInFolder } from '../system/folders.ts';
import { formatJson, readJson } from '../system/json.ts';
import { homePath } from '../system/places.ts';
import { checker } from '../system/schema.ts';

const checkSeal = checker<Seal>(sealSchema);
const checkIntake = checker<Intake>(intakeSchema);
const checkRoster = checker<Record<string, string>>({
  type: 'object',
  additionalProperties: { type: 'string' },
});

export const vaultPath = (round: string, ...parts: string[]): string => homePath('rounds', round, ...parts);

export async function writeSeal(round: string, seal: Seal): Promise<void> {
  await writeOnce(vaultPath(round, 'seal.json'), formatJson(seal), OWNER_ONLY);
}

/** Null on any machine but the one that opened the round. */
export function readSeal(round: string): Promise<Seal | null> {
  return unlessMissing(readJson(vaultPath(round, 'seal.json'), checkSeal));
}

/** Keeps each seat, by its id, for the person who is named. */
export async function writeRoster(round: string, names: Record<string, string>): Promise<void> {
  await writeOnce(vaultPath(round, 'roster.json'), formatJson(names), OWNER_ONLY);
}

/** Empty for a round whose seats go to whoever comes. */
export async function readRoster(round: string): Promise<Record<string, string>> {
  return (await unlessMissing(readJson(vaultPath(round, 'roster.json'), checkRoster))) ?? {};
}

export async function writeIntake(round: string, intake: Intake): Promise<void> {
  await writeOnce(
    vaultPath(round, 'verdicts', intake.seat, `${intake.number}.json`),
    formatJson(intake),
    OWNER_ONLY,
  );
}

/** A seat's verdicts, in the order that they came. */
export async function readIntakes(round: string, seat: string): Promise<Intake[]> {
  const names = await namesInFolder(vaultPath(round, 'verdicts', seat));
  const paths = names
    .filter((name) => /^\d+\.json$/.test(name))
    .map((name) => vaultPath(round, 'verdicts', seat, name));
  const intakes = await Promise.all(paths.map((path) => readJson(path, checkIntake)));
  return intakes.sort((a, b) => a.number - b.number);
}

export async function noteFirstShowing(round: string, seat: string): Promise<void> {
  if (await firstShowing(round, seat)) return;
  await writeOnce(vaultPath(round, 'shown', seat), new Date().toISOString(), OWNER_ONLY);
}

/** When the seat's strip was first fetched, by this machine's clock. */
export async function firstShowing(round: string, seat: string): Promise<Date | null> {
  const time = await unlessMissing(readFile(vaultPath(round, 'shown', seat), 'utf8'));
  return time === null ? null : new Date(time);
}
