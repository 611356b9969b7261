// The hashes that a result is stored with, and by which it goes stale.
import type { Result } from '../../common/formats/measurements.ts';
import type { TestEntry } from '../../common/measure/registry.ts';
import { readMarks } from '../lots/takes/marks.ts';
import { digestOf, isOffer } from '../lots/takes/shelf.ts';
import { userMessage } from '../system/errors.ts';
import { sha256 } from '../system/hash.ts';
import type { Parts } from './specimen.ts';
import type { Subject } from './subject.ts';
import { supplierOf } from './suppliers.ts';

export type Inputs = Result['inputs'];

/** Raise this when the same inputs would give another result. */
const METHODS_VERSION = 1;

/** Tells any test's inputs as they are now, looking at each only once. */
export function inputReader(subject: Subject): (test: TestEntry) => Promise<Inputs> {
  const hashes = new Map<string, Promise<string | null>>();
  const hashOf = (name: string): Promise<string | null> => {
    if (!hashes.has(name)) hashes.set(name, hashInput(subject, name));
    return hashes.get(name) as Promise<string | null>;
  };
  return async ({ uses }) =>
    Object.fromEntries(await Promise.all(['take', ...uses].map(async (name) => [name, await hashOf(name)])));
}

/** A result outlasts a move to a machine that lacks the model, doodles or browser that it was measured with. */
export function isStale(result: Result, now: Inputs): boolean {
  // A test always reads its first part, so a result without that comes from before the test had one.
  const [, firstPart] = Object.keys(now);
  if (firstPart && !(firstPart in result.inputs)) return true;
  return Object.entries(now).some(
    ([name, hash]) => hash !== null && name in result.inputs && hash !== result.inputs[name],
  );
}

async function hashInput(subject: Subject, name: string): Promise<string | null> {
  const reading =
    name === 'take' ? ownFiles(subject) : (await supplierOf(name as keyof Parts)).depends(subject);
  // A file that cannot be read is a state of its own, which ends when the file is mended.
  const state = await reading.catch((error: unknown) => userMessage(error) ?? Promise.reject(error));
  return state === null ? null : sha256(JSON.stringify(state));
}

async function ownFiles({ lot, shelved }: Subject): Promise<unknown> {
  const { keys } = await readMarks(lot, shelved.name);
  return [METHODS_VERSION, isOffer(shelved) ? await digestOf(shelved) : shelved, keys];
}
