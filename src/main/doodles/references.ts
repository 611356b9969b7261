// The real doodles that the studio keeps: one file for each category.

import { readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { categoryKey, parseCategory, quickDrawAddress } from '../../common/measure/index.ts';
import { suggestFolderName } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { cachedJson } from '../media/index.ts';
import { homePath, namesInFolder, replaceFile, runInWorker, sha256, unlessMissing } from '../system/index.ts';
import { receive } from './receive.ts';
import type { RealDoodles } from './types.ts';

const EXTENSION = '.ndjson';
const WANTED = { name: 'the doodles', head: 2_500_000, limit: 2 ** 30 };
const ENOUGH_DOODLES = 500;

export interface NewReferences {
  /** By default, what the records call themselves. */
  category?: string;
  /** A path or a web address. By default, the category's file in the Quick, Draw! data. */
  source?: string;
  sha256?: string;
  /** Takes away the others that the category has, once the new ones are known to be sound. */
  makeWay?: (category: string) => Promise<unknown>;
}

export interface KeptReferences {
  category: string;
  path: string;
  /** How many were recognised. */
  doodles: number;
  warnings: string[];
}

export function referencesFolder(): string {
  return homePath('references');
}

export function referencesPath(category: string): string {
  return join(referencesFolder(), suggestFolderName(categoryKey(category)) + EXTENSION);
}

export async function referenceFiles(): Promise<string[]> {
  const names = await namesInFolder(referencesFolder());
  return names
    .filter((name) => name.endsWith(EXTENSION) && !name.startsWith('.'))
    .sort()
    .map((name) => join(referencesFolder(), name));
}

/** From this machine, even where the path looks like a web address. */
export async function openReferences(path: string, { signal }: Work = {}): Promise<RealDoodles> {
  return parsed(await receive(resolve(path), WANTED, { signal }), path, signal);
}

/** Replaces any that the category has. */
export async function addReferences(request: NewReferences, work: Work = {}): Promise<KeptReferences> {
  const named = request.category === undefined ? null : parseCategory(request.category);
  const source = request.source ?? (named && quickDrawAddress(named));
  if (!source) throw new Refusal('Name a category, or a file of doodles.');
  const bytes = await receive(source, { ...WANTED, sha256: request.sha256 }, work);
  work.report?.({ label: 'Checking the doodles', done: 0, total: null });
  const doodles = await parsed(bytes, source, work.signal);
  const category = named ?? doodles.word;
  if (!category) throw new Refusal(`${source} does not say what its doodles are of. Name the category too.`);
  const path = referencesPath(parseCategory(category));
  if ((await unlessMissing(readFile(path)))?.equals(bytes) === false) await request.makeWay?.(category);
  await replaceFile(path, bytes);
  return describe(path, doodles);
}

export async function listReferences(work: Work = {}): Promise<KeptReferences[]> {
  const kept: KeptReferences[] = [];
  for (const path of await referenceFiles()) kept.push(describe(path, await openReferences(path, work)));
  return kept;
}

/** Why these doodles are a doubtful standard for the category. */
export function referenceDoubts({ word, drawings }: RealDoodles, category: string): string[] {
  const count = counted(drawings.length, 'real doodle');
  return [
    word !== null &&
      word !== categoryKey(category) &&
      `The real doodles are of "${word}", not "${category}".`,
    drawings.length < ENOUGH_DOODLES &&
      `There are only ${count}. Under ${ENOUGH_DOODLES}, the figures are rough.`,
  ].filter((doubt) => doubt !== false);
}

function parsed(bytes: Buffer, what: string, signal?: AbortSignal): Promise<RealDoodles> {
  const parse = (): Promise<RealDoodles> => runInWorker('references', { bytes, what }, signal);
  return cachedJson(['references', sha256(bytes)], parse, signal);
}

function describe(path: string, doodles: RealDoodles): KeptReferences {
  const category = basename(path, EXTENSION);
  return { category, path, doodles: doodles.drawings.length, warnings: referenceDoubts(doodles, category) };
}
