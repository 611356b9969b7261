// Timing the product in a process that has nothing compiled, started or remembered.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../test/support/cli.ts';
import { scratch } from '../test/support/scratch.ts';

export const against = (ours, theirs) => `${ours.toFixed(2)} s against ${theirs.toFixed(2)} s`;

/**
 * `imports` gives the file under src/main of each function that `call` uses. Memory is sampled, because on
 * Linux a child's maxRSS starts at its parent's.
 */
export function inNewProcess(imports, call, home) {
  const lines = Object.entries(imports).map(
    ([name, path]) =>
      `import { ${name} } from ${JSON.stringify(import.meta.resolve(`../src/main/${path}`))};`,
  );
  const script = `${lines.join('\n')}
    let peak = 0;
    setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 20).unref();
    const start = performance.now();
    await ${call};
    console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, megabytes: peak >> 20 }));`;
  const path = join(scratch(), 'timed.mjs');
  writeFileSync(path, script);
  return printedJson(process.execPath, [path], home);
}

export async function printedJson(program, args, home = scratch()) {
  const { code, stdout, stderr } = await run(program, args, { env: { SWEATBOX_HOME: home } });
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** User and system time of a program and all that it starts. Unlike the clock, it hardly depends on other load. */
export async function processorSeconds(program, args, home = scratch()) {
  const script = 'TIMEFORMAT="%U %S"; time "$@" >/dev/null';
  const { code, stderr } = await run('bash', ['-c', script, '-', program, ...args], {
    env: { SWEATBOX_HOME: home },
  });
  if (code !== 0) throw new Error(stderr);
  const [user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return user + system;
}
