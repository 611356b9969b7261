import { execFile } from 'node:child_process';
import { join } from 'node:path';

export const launcher = join(import.meta.dirname, '../../bin/sweatbox.js');

/** Runs a program to its end, whatever its exit code. */
export function run(program, args, { env, ...options } = {}) {
  return new Promise((resolve) => {
    const settings = { maxBuffer: 2 ** 28, ...options, env: { ...process.env, ...env } };
    execFile(program, args, settings, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** Runs the built command line. */
export const sweatbox = (args, options) => run(process.execPath, [launcher, ...args], options);

/** Runs a command that must succeed, and returns what it prints for `--json`. */
export async function sweatboxJson(args, options) {
  const { code, stdout, stderr } = await sweatbox([...args, '--json'], options);
  if (code !== 0) throw new Error(`sweatbox ${args.join(' ')} exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
