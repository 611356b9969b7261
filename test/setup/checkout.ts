// A stand-in checkout on a stand-in machine: the real set-up scripts, and small shell scripts for programs.
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

export const LOCK = JSON.stringify({ packages: { '': {}, 'node_modules/a': { version: '1.0.0' } } });

export function checkout() {
  const root = scratch();
  const path = (name) => join(root, name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text, { mode: 0o755 });
  };
  /** Puts a program on PATH, or at `place`, that logs its call and then runs `body`. */
  const program = (name, body = '', place = `bin/${name}`) =>
    write(place, `#!/bin/sh\necho "${name} $*" >> calls\nPATH=$PATH:/bin:/usr/bin\n${body}\n`);

  cpSync(join(import.meta.dirname, '../../scripts/setup'), path('scripts/setup'), { recursive: true });
  write('package.json', '{ "type": "module" }');
  write('package-lock.json', LOCK);
  write('node_modules/.package-lock.json', LOCK);
  write('node_modules/playwright/index.js', "exports.chromium = { executablePath: () => 'cache/chrome' };");
  write('node_modules/playwright/cli.js', 'process.exit(1);');
  mkdirSync(path('node_modules/node/bin'), { recursive: true });
  symlinkSync(process.execPath, path('node_modules/node/bin/node'));

  const setUp = (target, { uid = 0, env, typed } = {}) => {
    const asUser = `data:text/javascript,process.getuid = () => ${uid}`;
    const cleared = {
      FFMPEG_PATH: '',
      CHROMIUM_PATH: '',
      DISPLAY: '',
      WAYLAND_DISPLAY: '',
      npm_execpath: '',
      CI: '',
    };
    const options = { cwd: root, env: { ...cleared, PATH: path('bin'), ...env } };
    const args = ['--import', asUser, 'scripts/setup/index.js', target];
    if (typed === undefined) return run(process.execPath, args, options);
    // `script` gives it a terminal, on which the answer is typed.
    const command = [process.execPath, ...args].map((word) => `'${word}'`).join(' ');
    const atTerminal = ['-c', 'echo "$0" | /usr/bin/script -qec "$1" /dev/null', typed, command];
    return run('/bin/sh', atTerminal, { ...options, env: { ...options.env, SHELL: '/bin/sh' } });
  };
  const calls = () =>
    existsSync(path('calls')) ? readFileSync(path('calls'), 'utf8').trim().split('\n') : [];
  return { path, write, program, setUp, calls };
}
