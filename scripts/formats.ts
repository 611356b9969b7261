// Writes src/common/formats/NAME.ts, the types of each schemas/NAME.schema.json.
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compileFromFile } from 'json-schema-to-typescript';

const SUFFIX = '.schema.json';
const schemas = join(import.meta.dirname, '../schemas');
const formats = join(import.meta.dirname, '../src/common/formats');

export async function writeFormatTypes(): Promise<void> {
  await rm(formats, { recursive: true, force: true });
  await mkdir(formats);
  for (const name of await readdir(schemas)) {
    if (!name.endsWith(SUFFIX)) continue;
    const types = await compileFromFile(join(schemas, name), {
      cwd: schemas,
      bannerComment: `// Made from schemas/${name}. Edit the schema, not this file.`,
      additionalProperties: false,
      ignoreMinAndMaxItems: true,
      format: false,
    });
    await writeFile(join(formats, name.replace(SUFFIX, '.ts')), types);
  }
}

if (import.meta.main) await writeFormatTypes();
