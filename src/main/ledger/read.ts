// What a ledger says, and whether it can be believed (L12, L13).

import type { Decision, LedgerEntry, LedgerFault } from '../../common/decision.ts';
import type { Anchor } from '../../common/formats/anchor.ts';
import type { Trust } from '../../common/review/index.ts';
import { parseExact } from '../system/index.ts';
import { faultAgainst, trustInAnchor } from './anchor.ts';
import { withLedger } from './file.ts';
import { withKnownLedger } from './known.ts';
import { Chain, refusalFor, walkInParallel, walkLedger } from './walk.ts';

/** Some 15,000 entries. A shorter ledger is checked in the time that threads take to start. */
const WORTH_THREADS_BYTES = 24 * 2 ** 20;

type Verification =
  { ok: true; entries: number; head: string; anchor_signature?: Trust } | ({ ok: false } & LedgerFault);

interface Selection {
  selection_rule: string;
  selected_revision: string | null;
  selected_id: string | null;
  candidates: ({ revision: string; parent: string | null } & Decision)[];
}

/** The sound entries, up to the first fault. Other callers get the same objects, so change none. */
export function readLedger(path: string): Promise<{ entries: LedgerEntry[]; fault: LedgerFault | null }> {
  return withKnownLedger(path, { mode: 'shared', keepsEntries: true }, ({ entries, fault }) => ({
    entries: [...entries],
    fault,
  }));
}

/** Checks every line afresh, and then the whole against `anchor`. */
export async function verifyLedger(path: string, anchor?: Anchor): Promise<Verification> {
  const chain = new Chain();
  const fault = await withLedger(path, 'shared', async (file) =>
    (await file.stat()).size > WORTH_THREADS_BYTES ? walkInParallel(file, chain) : walkLedger(file, 0, chain),
  );
  if (fault) return { ok: false, ...fault };
  const sound = { ok: true, entries: chain.length, head: chain.head } as const;
  if (!anchor) return sound;
  const trust = await trustInAnchor(anchor);
  if (trust === 'invalid') {
    const reason = 'The anchor was changed after it was signed, so it vouches for nothing.';
    return { ok: false, kind: 'anchor', line: anchor.entries, reason };
  }
  const mismatch = faultAgainst(anchor, chain);
  return mismatch ? { ok: false, ...mismatch } : { ...sound, anchor_signature: trust };
}

/** The latest accepted entry, and every entry's decision with its numbers spelled as they are stored. */
export async function selectTake(path: string): Promise<Selection> {
  const selection: Selection = {
    selection_rule: 'the latest accepted entry; takes are never ranked',
    selected_revision: null,
    selected_id: null,
    candidates: [],
  };
  const fault = await withLedger(path, 'shared', (file) =>
    walkLedger(file, 0, new Chain(), ({ id, revision, parent, text }) => {
      const decision = parseExact(
        text.slice('{"decision":'.length, text.indexOf(',"id":')),
        path,
      ) as Decision;
      selection.candidates.push({ revision, parent, ...decision });
      if (decision.status !== 'accepted') return;
      selection.selected_revision = revision;
      selection.selected_id = id;
    }),
  );
  if (fault) throw refusalFor(path, fault);
  return selection;
}
