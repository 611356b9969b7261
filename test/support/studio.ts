import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { launcher } from './cli.ts';

/** Runs the built command line until it prints a studio's URL. */
export function launchStudio(args, env = {}) {
  return studioOf(spawn(process.execPath, [launcher, ...args], { env: { ...process.env, ...env } }));
}

export async function studioOf(child) {
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const [line] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(([code]) => Promise.reject(new Error(`The studio exited with ${code}: ${log}`))),
  ]);
  const url = /http:[^\s"]+/.exec(line)[0];
  return {
    url,
    origin: new URL(url).origin,
    line,
    log: () => log,
    stop: (signal = 'SIGTERM') => {
      child.kill(signal);
      return exited;
    },
  };
}

export const serveStudio = (folder, env) => launchStudio(['serve', folder, '--json'], env);

/** Posts one of the studio's long requests, and returns its last line: `{result}` or `{error}`. */
export async function postTask(studio, path, body = {}) {
  const response = await fetch(`${studio.url}api/${path}`, { method: 'POST', body: JSON.stringify(body) });
  return JSON.parse((await response.text()).trimEnd().split('\n').at(-1));
}

export const getJson = async (studio, path) => (await fetch(`${studio.url}api/${path}`)).json();
