// Shows that the rules hold, by putting made-up entries through the code that handles real ones.
import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Decision, type DecisionStatus, decide } from '../../common/decision.ts';
import type { LedgerInput } from '../../common/formats/ledger-input.ts';
import { Refusal } from '../../common/refusal.ts';
import { storedInput } from './input.ts';
import { readLedger, selectTake, verifyLedger } from './read.ts';
import { initLedger, recordEntry } from './record.ts';

interface Audit {
  audit_version: 1;
  all_checks_passed: boolean;
  counterfactuals: {
    name: string;
    synthetic_input: LedgerInput;
    expected_status: DecisionStatus;
    decision: Decision;
    check_passed: boolean;
  }[];
  /** The names of those that passed. */
  integrity_checks: string[];
  failed_integrity_checks: string[];
  limitations: string[];
}

const NO_MOTION: Partial<LedgerInput> = {
  measured_tests: [{ name: 'required_event_motion', status: 'fail', constraint: true }],
};
const STILLS_ONLY: Partial<LedgerInput> = {
  critic: { scope: ['drawing'], verdict: 'bar_met', gap: '', protected_strengths: [], independent: true },
};

/** Each differs from an acceptable take in what is listed. */
const CASES: [name: string, expected: DecisionStatus, change: Partial<LedgerInput>][] = [
  ['frozen', 'rejected', { ...NO_MOTION, source_event_preserved: false }],
  ['reversed-event', 'rejected', { source_event_preserved: false }],
  ['copied-photo', 'rejected', { drawing_identity_preserved: false }],
  ['tiny-no-motion', 'rejected', NO_MOTION],
  ['plausible-reference-action', 'accepted', {}],
  ['missing-playback', 'milestone_needs_review', STILLS_ONLY],
  ['identity-only', 'rejected', NO_MOTION],
  ['unknown-preservation', 'milestone_needs_review', { source_event_preserved: 'unknown' }],
];

const LIMITATIONS = [
  'Every case is made up. No picture was looked at and no critic was asked.',
  "The ledger takes references and a critic's independence as they are declared.",
  'A chain that was shortened or replaced whole is caught only by an anchor kept elsewhere.',
];

export async function auditRules(): Promise<Audit> {
  const counterfactuals = CASES.map(([name, expected_status, change]) => {
    const synthetic_input = madeUp(name, change);
    const decision = decide(storedInput(synthetic_input, name));
    return {
      name,
      synthetic_input,
      expected_status,
      decision,
      check_passed: decision.status === expected_status,
    };
  });
  await using folder = await mkdtempDisposable(join(tmpdir(), 'sweatbox-audit-'));
  const checks = Object.entries(await tryIntegrity(join(folder.path, 'ledger.jsonl')));
  const failed = checks.filter(([, passed]) => !passed).map(([name]) => name);
  return {
    audit_version: 1,
    all_checks_passed: failed.length === 0 && counterfactuals.every((each) => each.check_passed),
    counterfactuals,
    integrity_checks: checks.filter(([, passed]) => passed).map(([name]) => name),
    failed_integrity_checks: failed,
    limitations: LIMITATIONS,
  };
}

async function tryIntegrity(path: string): Promise<Record<string, boolean>> {
  await initLedger(path);
  await recordEntry(path, madeUp('trunk'));
  await recordEntry(path, madeUp('left', { parent: 'trunk' }));
  await recordEntry(path, madeUp('right', { parent: 'trunk' }));
  await recordEntry(path, madeUp('off-model', { parent: 'right', drawing_identity_preserved: false }));
  const { entries, fault } = await readLedger(path);
  return {
    hash_chain_and_branch_history:
      !fault && entries.filter(({ input }) => input.parent === 'trunk').length === 2,
    duplicate_revision_refused: await isRefused(path, madeUp('other', { revision: 'trunk' })),
    missing_parent_refused: await isRefused(path, madeUp('orphan', { parent: 'nowhere' })),
    duplicate_payload_refused: await isRefused(path, madeUp('trunk', { revision: 'trunk-again' })),
    unsafe_newest_never_selected: (await selectTake(path)).selected_revision === 'right',
    tampering_detected: await showsTampering(path),
  };
}

async function isRefused(path: string, input: LedgerInput): Promise<boolean> {
  try {
    await recordEntry(path, input);
    return false;
  } catch (error) {
    if (error instanceof Refusal) return true;
    throw error;
  }
}

async function showsTampering(path: string): Promise<boolean> {
  await writeFile(path, (await readFile(path, 'utf8')).replace('"rejected"', '"accepted"'));
  return !(await verifyLedger(path)).ok;
}

/** A take that the rules accept, until `change` is applied. */
function madeUp(name: string, change: Partial<LedgerInput> = {}): LedgerInput {
  const ref = (part: string): string => `synthetic:${name}/${part}`;
  return {
    revision: name,
    parent: null,
    action: { type: 'redraw_key' },
    observation_refs: [ref('observation')],
    evidence_refs: [ref('evidence')],
    before_refs: [ref('before')],
    after_refs: [ref('after')],
    source: { identity: 'synthetic:source', interval: { start: 0, end: 48, unit: 'frames' } },
    source_event_preserved: true,
    drawing_identity_preserved: true,
    critic: {
      scope: ['drawing', 'playback'],
      verdict: 'bar_met',
      gap: '',
      protected_strengths: [],
      independent: true,
      compared_playback: {
        before_ref: ref('before'),
        after_ref: ref('after'),
        source_ref: 'synthetic:source',
      },
    },
    ...change,
  };
}
