import { execFileSync } from 'node:child_process';
import { launcher } from '../test/support/cli.ts';
import { bestOf, report } from './measure.ts';

const start = (node, ...args) => execFileSync(node, args);

/** `nodes` are those that the launcher starts, in order. */
async function timeHelp(nodes) {
  const best = await bestOf(30, {
    bare: () => nodes.map((node) => start(node, '-e', '')),
    help: () => start(nodes[0], launcher, '--help'),
  });
  const version = start(nodes[0], '--version').toString().trim();
  const detail = `${Math.round(best.help * 1000)} ms, bare ${Math.round(best.bare * 1000)} ms`;
  report(`--help from Node ${version}, over bare start-ups`, best.help / best.bare, '×', {
    atMost: 2,
    detail,
  });
}

await timeHelp([process.execPath]);
const npmsNode = process.env.npm_node_execpath;
if (npmsNode && Number.parseInt(start(npmsNode, '-p', 'process.versions.node'), 10) < 24)
  await timeHelp([npmsNode, process.execPath]);
