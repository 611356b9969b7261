// Loaded into a studio, this kills it outright just before its Nth step that touches the disk, once it serves.
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';

let stepsLeft = Infinity;

const { log } = console;
console.log = (...link) => {
  stepsLeft = Number(process.env.DIE_AT_STEP);
  console.log = log;
  log(...link);
};

function count(owner, name) {
  const real = owner[name];
  owner[name] = function (...args) {
    if (--stepsLeft === 0) process.kill(process.pid, 'SIGKILL');
    return real.apply(this, args);
  };
}

const handle = await fs.open(import.meta.filename);
for (const name of ['write', 'appendFile', 'sync', 'datasync']) count(Object.getPrototypeOf(handle), name);
await handle.close();
for (const name of ['writeFile', 'link', 'rename', 'rm']) count(fs, name);
syncBuiltinESMExports();
