// The model's weights: the makers' own file, fetched once and known by its hash.
import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { MODEL_TERMS, SUBJECT_MODEL } from '../../../common/subject.ts';
import type { Work } from '../../../common/work.ts';
import { hashFiles } from '../../media/index.ts';
import {
  homePath,
  isAddress,
  openIncoming,
  replaceFile,
  requireModelRuntime,
  unlessMissing,
} from '../../system/index.ts';

export function weightsPath(): string {
  return homePath('subject-model', 'sam2.1-hiera-tiny.safetensors');
}

export async function hasWeights(): Promise<boolean> {
  return (await unlessMissing(hashFiles([weightsPath()], {})))?.[0] === SUBJECT_MODEL.sha256;
}

export async function requireWeights(): Promise<string> {
  requireModelRuntime();
  if (await hasWeights()) return weightsPath();
  throw new Refusal(
    `The model that finds a subject is not on this machine, or is damaged. It is ${MODEL_TERMS}. Download it under Settings.`,
    { inTerminal: 'Or run: sweatbox subject --download' },
  );
}

/** From a web address, or a file or its folder. Whatever is not the whole of the pinned file is discarded. */
export async function addWeights(from: string = SUBJECT_MODEL.address, work: Work = {}): Promise<void> {
  requireModelRuntime();
  if (await hasWeights()) return;
  const isFolder = !isAddress(from) && (await stat(from)).isDirectory();
  await replaceFile(weightsPath(), verified(isFolder ? join(from, 'model.safetensors') : from, work));
}

async function* verified(source: string, { signal, report }: Work): AsyncGenerator<Uint8Array> {
  const { name, address, bytes, sha256 } = SUBJECT_MODEL;
  const label = `${isAddress(source) ? 'Downloading' : 'Copying'} the model`;
  const hash = createHash('sha256');
  let done = 0;
  for await (const chunk of (await openIncoming(source, signal)).chunks) {
    signal?.throwIfAborted();
    hash.update(chunk);
    done += chunk.length;
    if (done > bytes) break;
    report?.({ label, done, total: bytes });
    yield chunk;
  }
  if (hash.digest('hex') === sha256) return;
  throw new Refusal(
    `${source} is not the whole of ${name}, so it was not kept. The right file is ${address}`,
  );
}
