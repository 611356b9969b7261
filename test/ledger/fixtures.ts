import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { initLedger, recordEntry } from '../../src/main/ledger/record.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { canonicalJson } from '../../src/main/system/python-json.ts';
import { run } from '../support/cli.ts';
import { hasSamples, peerTool } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';

export const hasPython = process.platform !== 'win32' && spawnSync('python3', ['-V']).status === 0;
export const hasPeer = hasSamples && hasPython;
export const peer = (...args) => run('python3', [peerTool('ledger_peer.py'), ...args]);

/** Arguments for a Python script that has the peer as `peer`. */
export const withPeer = (script) => [
  '-B',
  '-c',
  `import json, sys\nsys.path.insert(0, ${JSON.stringify(peerTool(''))})\nimport ledger_peer as peer\n${script}`,
];

/** An input that is accepted, and whose payload is its own, until `change` is applied. */
export function input(revision, { critic, ...change } = {}) {
  return {
    revision,
    parent: null,
    action: { type: 'retime' },
    observation_refs: ['notes.txt'],
    evidence_refs: ['review.json'],
    before_refs: ['old.mp4'],
    after_refs: [`${revision}.mp4`],
    source: { identity: 'walk', interval: { start: 0, end: 24, unit: 'frames' } },
    source_event_preserved: true,
    drawing_identity_preserved: true,
    critic: {
      scope: ['playback'],
      verdict: 'bar_met',
      gap: '',
      protected_strengths: [],
      independent: true,
      compared_playback: { before_ref: 'old.mp4', after_ref: 'new.mp4', source_ref: 'walk.mp4' },
      ...critic,
    },
    ...change,
  };
}

/** An input with every optional field. */
export const fullInput = (revision, change) =>
  input(revision, {
    action: { type: 'add_key', details: 'A contact on frame 8' },
    claims: ['drawing', 'motion'],
    train_eligible: true,
    runtime_cost: { value: 2.5, unit: 'hours' },
    measured_tests: [
      {
        name: 'M3',
        status: 'pass',
        constraint: true,
        value: 0.25,
        unit: 'px',
        metric: 'slide',
        evidence_refs: ['m3'],
      },
      { name: 'T1', status: 'unknown', constraint: false },
    ],
    critic: { gap: 'The hoof slides', protected_strengths: ['the neck'] },
    ...change,
  });

export const newPath = () => join(scratch(), 'ledger.jsonl');

/** A new ledger that holds `inputs`; a string stands for `input(string)`. */
export async function ledgerOf(...inputs) {
  const path = newPath();
  await initLedger(path);
  for (const each of inputs) await recordEntry(path, typeof each === 'string' ? input(each) : each);
  return path;
}

export function fileOf(content) {
  const path = newPath();
  writeFileSync(path, content);
  return path;
}

export const textOf = (path) => readFileSync(path, 'utf8');
/** With their line ends. */
export const linesIn = (path) => textOf(path).match(/.*\n|.+/g) ?? [];
export const revisionsIn = (path) => linesIn(path).map((line) => JSON.parse(line).input.revision);

/** The line that a forger would write for `entry`, with its id redone. */
export function rehashed({ id: _stale, ...body }) {
  return `${canonicalJson({ ...body, id: sha256(canonicalJson(body)) })}\n`;
}

/** The path of keys to every value inside `value`, containers included. */
export function pathsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((rest) => [key, ...rest]),
  ]);
}

/** A copy of `value` with `change` applied at `path`. A result of undefined removes what was there. */
export function changedAt(value, [key, ...rest], change) {
  const inner = rest.length > 0 ? changedAt(value[key], rest, change) : change(value[key]);
  if (!Array.isArray(value)) return { ...value, [key]: inner };
  return value.with(key, inner).filter((item) => item !== undefined);
}
