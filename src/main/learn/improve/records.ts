// The improvements folder. A record is the truth, and a candidate's other two files follow from it.
import { access, constants, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import schema from '../../../../schemas/improvement.schema.json' with { type: 'json' };
import type { Improvement } from '../../../common/formats/improvement.ts';
import { IMPROVEMENTS } from '../../../common/names.ts';
import {
  bagAround,
  checker,
  formatJson,
  namesInFolder,
  pathInside,
  readJson,
  replaceFile,
  unlessMissing,
} from '../../system/index.ts';

const RECORD = '.record.json';

const checkRecord = checker<Improvement>(schema);

/** By id. A copy under another name, such as a sync tool leaves, is passed over. */
export async function readRecords(folder: string): Promise<Map<string, Improvement>> {
  const names = await namesInFolder(await pathInside(folder, IMPROVEMENTS));
  const records = new Map<string, Improvement>();
  for (const name of names.filter((each) => each.endsWith(RECORD) && !each.startsWith('.'))) {
    const record = await readJson(await pathInside(folder, IMPROVEMENTS, name), checkRecord);
    if (name === record.candidate.id + RECORD) records.set(record.candidate.id, record);
  }
  return records;
}

export async function saveRecord(folder: string, record: Improvement): Promise<void> {
  const { candidate, diff } = checkRecord(record, 'The candidate');
  const files = { [RECORD]: formatJson(record), '.diff': diff, '.json': formatJson(candidate) };
  for (const [suffix, text] of Object.entries(files)) {
    const path = await pathInside(folder, IMPROVEMENTS, candidate.id + suffix);
    if ((await unlessMissing(readFile(path, 'utf8'))) !== text) await replaceFile(path, text);
  }
}

export function canSaveIn(folder: string): Promise<boolean> {
  return access(folder, constants.W_OK).then(
    () => !bagAround(join(folder, IMPROVEMENTS)),
    () => false,
  );
}
