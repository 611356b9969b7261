// A classifier on disk: onnx/model.onnx, and its labels in config.json.
import { stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import configSchema from '../../../schemas/model-config.schema.json' with { type: 'json' };
import type { ModelConfig } from '../../common/formats/model-config.ts';
import { categoryKey } from '../../common/measure/index.ts';
import { Refusal } from '../../common/refusal.ts';
import { hashFiles } from '../media/index.ts';
import { checker, parseJson, readSmallFile, sha256, unlessMissing } from '../system/index.ts';

export const WEIGHTS_FILE = 'onnx/model.onnx';
export const CONFIG_FILE = 'config.json';
export const MAX_MODEL_BYTES = 256 * 2 ** 20;

export type ModelFiles = [weights: string, config: string];

export interface Model {
  name: string;
  /** The same for the same two files, wherever they are kept. */
  digest: string;
  file: string;
  /** The key of each score's category. */
  labels: string[];
}

const checkConfig = checker<ModelConfig>(configSchema);

/** Takes the folder, or the weights' own file. A browser saves the two files side by side, which will do. */
export async function findModelFiles(path: string): Promise<ModelFiles | null> {
  const choices = /\.onnx$/i.test(path)
    ? [path]
    : [join(path, WEIGHTS_FILE), join(path, basename(WEIGHTS_FILE))];
  const weights = await firstFile(choices);
  if (!weights) return null;
  const folder = dirname(resolve(weights));
  const folders = basename(folder) === dirname(WEIGHTS_FILE) ? [dirname(folder), folder] : [folder];
  const config = await firstFile(folders.map((each) => join(each, CONFIG_FILE)));
  return config ? [weights, config] : null;
}

export async function requireModelFiles(path: string): Promise<ModelFiles> {
  const files = await findModelFiles(path);
  if (files) return files;
  throw new Refusal(`${path} is not a model. Give a folder that holds ${WEIGHTS_FILE} and ${CONFIG_FILE}.`);
}

export async function openModel(path: string): Promise<Model> {
  const files = await requireModelFiles(path);
  const [file, config] = files;
  if ((await stat(file)).size > MAX_MODEL_BYTES)
    throw new Refusal(`${file} is larger than the limit of ${MAX_MODEL_BYTES / 2 ** 20} MB for the model.`);
  return {
    name: basename(dirname(config)),
    digest: modelDigest(await hashFiles(files, {})),
    file,
    labels: parseLabels(await readSmallFile(config), config),
  };
}

export function modelDigest(hashes: string[]): string {
  return sha256(hashes.join('\n'));
}

export function parseLabels(config: Uint8Array, what: string): string[] {
  const { id2label } = parseJson(config, what, checkConfig);
  return Object.keys(id2label).map((_, index) => {
    const label = id2label[index];
    if (label !== undefined) return categoryKey(label);
    throw new Refusal(`${what}: id2label lacks "${index}". Number the labels from 0, with no gap.`);
  });
}

async function firstFile(paths: string[]): Promise<string | undefined> {
  for (const path of paths) if ((await unlessMissing(stat(path)))?.isFile()) return path;
  return undefined;
}
