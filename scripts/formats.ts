// Writes src/common/formats/: the types of each schemas/NAME.schema.json, and of each NAME.worker.ts.
import { globSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { compileFromFile } from 'json-schema-to-typescript';

const SUFFIX = '.schema.json';
const schemas = join(import.meta.dirname, '../schemas');
const formats = join(import.meta.dirname, '../src/common/formats');

/** The file of each worker, from the root, by the name that it is run by. */
export const WORKERS = globSync('src/main/**/*.worker.ts', { cwd: join(import.meta.dirname, '..') }).map(
  (path) => ({ name: basename(path, '.worker.ts'), path: path.replaceAll(sep, '/') }),
);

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
  const workers = WORKERS.map(
    ({ name, path }) => `  '${name}': typeof import('../../../${path}').default;\n`,
  );
  await writeFile(join(formats, 'workers.ts'), `export interface Workers {\n${workers.join('')}}\n`);
}

if (import.meta.main) await writeFormatTypes();
