// The classifiers that the studio keeps. The last to be added is the one in use.

import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Drawing } from '../../common/geometry.ts';
import { PUBLIC_MODEL } from '../../common/measure/index.ts';
import { suggestFolderName } from '../../common/names.ts';
import type { Work } from '../../common/work.ts';
import {
  createFolderWhole,
  homePath,
  isAddress,
  MAX_JSON_BYTES,
  namesInFolder,
  oneAtATime,
  parseAddress,
  replaceFile,
  sha256,
  unlessMissing,
  userMessage,
  writeOnce,
} from '../system/index.ts';
import { classify } from './classify.ts';
import {
  CONFIG_FILE,
  MAX_MODEL_BYTES,
  type ModelFiles,
  modelDigest,
  openModel,
  parseLabels,
  requireModelFiles,
  WEIGHTS_FILE,
} from './model-folder.ts';
import { receive } from './receive.ts';

const TRIAL_DRAWING: Drawing = [[[0, 0]]];

export interface NewModel {
  /** A folder, on this machine or at a web address. */
  source?: string;
  /** Of the weights. */
  sha256?: string;
}

export interface KeptModel {
  name: string;
  path: string;
  labels: number;
  in_use: boolean;
}

/** The file that names the folder in use. Replacing it changes models in one step. */
export function choicePath(): string {
  return homePath('model.txt');
}

export function chooseModel(name: string): Promise<void> {
  return replaceFile(choicePath(), `${name}\n`);
}

export async function chosenModel(): Promise<string | undefined> {
  return (await unlessMissing(readFile(choicePath(), 'utf8')))?.trim();
}

export async function modelInUse(): Promise<string | null> {
  const name = await chosenModel();
  return name && existsSync(homePath('models', name)) ? homePath('models', name) : null;
}

export async function addModel(request: NewModel, work: Work = {}): Promise<KeptModel> {
  const { source = PUBLIC_MODEL } = request;
  const [weightsFrom, configFrom] = isAddress(source) ? filesAt(source) : await requireModelFiles(source);
  const config = await receive(configFrom, { name: 'the labels', limit: MAX_JSON_BYTES }, work);
  const labels = parseLabels(config, configFrom);
  const wanted = { name: 'the model', limit: MAX_MODEL_BYTES, sha256: request.sha256 };
  const weights = await receive(weightsFrom, wanted, work);
  const digest = modelDigest([sha256(weights), sha256(config)]);
  const path = homePath('models', `${nameOf(configFrom)}-${digest.slice(0, 8)}`);
  await oneAtATime('models', async () => {
    if (!(await isKept(path, digest))) {
      await rm(path, { recursive: true, force: true });
      await createFolderWhole(path, async (draft) => {
        const file = join(draft, WEIGHTS_FILE);
        await writeOnce(file, weights);
        await writeOnce(join(draft, CONFIG_FILE), config);
        await classify({ name: weightsFrom, digest, file, labels }, 0, [TRIAL_DRAWING], work);
      });
    }
    await chooseModel(basename(path));
  });
  return describe(path);
}

export async function listModels(): Promise<KeptModel[]> {
  const names = await namesInFolder(homePath('models'));
  const shown = names.filter((name) => !name.startsWith('.')).sort();
  return Promise.all(shown.map((name) => describe(homePath('models', name))));
}

/** A model's page on Hugging Face stands for its files. */
function filesAt(address: string): ModelFiles {
  const url = parseAddress(address);
  const folder = url.pathname.replace(/\/((onnx\/)?model\.onnx)?$/, '');
  const isPage = url.hostname === 'huggingface.co' && !folder.includes('/resolve/');
  url.pathname = isPage ? `${folder.replace(/\/tree\/.*/, '')}/resolve/main/` : `${folder}/`;
  return [new URL(WEIGHTS_FILE, url).href, new URL(CONFIG_FILE, url).href];
}

function nameOf(config: string): string {
  const folder = isAddress(config) ? dirname(config).replace(/\/resolve\/.*/, '') : dirname(config);
  return suggestFolderName(basename(folder).replace(/-[0-9a-f]{8}$/, '')) || 'model';
}

/** False too for a copy that has been damaged, so that adding it again mends it. */
function isKept(path: string, digest: string): Promise<boolean> {
  return openModel(path).then(
    (model) => model.digest === digest,
    (error) => (userMessage(error) === null ? Promise.reject(error) : false),
  );
}

async function describe(path: string): Promise<KeptModel> {
  const { name, labels } = await openModel(path);
  return { name, path, labels: labels.length, in_use: path === (await modelInUse()) };
}
