// `npm run bench` runs every bench/*.bench.ts; `npm run bench -- ledger` runs the named ones.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { scratch } from '../test/support/scratch.ts';

const wanted = process.argv.slice(2);
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.bench.ts'))
  .map((file) => file.replace('.bench.ts', ''))
  .filter((name) => wanted.length === 0 || wanted.includes(name));

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of names) {
  console.log(`\n${name}`);
  process.env.SWEATBOX_HOME = scratch();
  await import(`./${name}.bench.ts`);
}
