// A process that appends to a ledger, and prints each entry's id once it has been recorded.
//   writer LEDGER NAME COUNT INPUT_JSON
import { writeSync } from 'node:fs';
import { storedInput } from '../../src/main/ledger/input.ts';
import { recordEntry } from '../../src/main/ledger/record.ts';

const [path, name, count, json] = process.argv.slice(2);
const template = JSON.parse(json);

async function write() {
  // The first check compiles the schema. After "ready", all time goes on appending.
  storedInput(template, 'The input');
  writeSync(2, 'ready');
  for (let n = 0; n < Number(count); n++) {
    const revision = `${name}-${n}`;
    const { id } = await recordEntry(path, { ...template, revision, after_refs: [revision] });
    writeSync(1, `${id}\n`);
  }
}

void write();
