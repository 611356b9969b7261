// The real model, downloaded once into a folder that outlasts a test's home.
import { copyFileSync, existsSync, mkdirSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { SUBJECT_MODEL } from '../../src/common/subject.ts';
import { addWeights, weightsPath } from '../../src/main/subject/model/weights.ts';

const KEPT = join(tmpdir(), 'sweatbox-models', SUBJECT_MODEL.sha256, 'model.safetensors');

export const NO_MODEL = 'The hub cannot be reached, so the model cannot be had.';

/** The path of its file. Null only where the hub cannot be reached, and this is not CI. */
export async function realModel() {
  if (existsSync(KEPT)) return KEPT;
  try {
    await addWeights();
  } catch (error) {
    if (process.env.CI || !/could not be reached|sent nothing/.test(error.message)) throw error;
    return null;
  }
  mkdirSync(dirname(KEPT), { recursive: true });
  copyFileSync(weightsPath(), `${KEPT}.${process.pid}`);
  renameSync(`${KEPT}.${process.pid}`, KEPT);
  return KEPT;
}
