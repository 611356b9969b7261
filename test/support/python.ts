import { spawnSync } from 'node:child_process';

/** Whether python3 has a peer's library. Where SWEATBOX_NEEDS_PEERS is set, a test that lacks it runs and fails. */
export const hasPythonLibrary = (name) =>
  Boolean(process.env.SWEATBOX_NEEDS_PEERS) ||
  spawnSync('python3', ['-c', `import importlib.util as u; assert u.find_spec("${name}")`]).status === 0;

/** Runs a script that has `given`, and returns what it leaves in `result`. Both travel as JSON. */
export function inPython(script, given) {
  const whole = `import json, sys\ngiven = json.load(sys.stdin)\n${script}\nprint(json.dumps(result))`;
  const { status, stdout, stderr } = spawnSync('python3', ['-c', whole], { input: JSON.stringify(given) });
  if (status !== 0) throw new Error(`Python failed: ${stderr}`);
  return JSON.parse(stdout);
}
