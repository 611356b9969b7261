// How a ledger entry points at a lot's file: "reviews/ID.json#sha256=…".
import type { LedgerEntry } from '../../common/decision.ts';

export interface Citation {
  file: string;
  sha256: string;
}

export function cite({ file, sha256 }: Citation): string {
  return `${file}#sha256=${sha256}`;
}

/** Every file that an entry cites by hash. Other tools' references carry none, and are left out. */
export function citationsOf({ input }: LedgerEntry): Citation[] {
  const refs = [...input.observation_refs, ...input.evidence_refs, ...input.before_refs, ...input.after_refs];
  return refs.flatMap((ref) => citationIn(ref) ?? []);
}

export function citationIn(ref: string): Citation | null {
  const [, file, sha256] = /^(.+)#sha256=([0-9a-f]{64})$/.exec(ref) ?? [];
  return file && sha256 ? { file, sha256 } : null;
}

export function takeOfEntry({ input }: LedgerEntry): string | null {
  return firstCapture(input.after_refs, /^takes\/([^/]+)\/take\.json#sha256=/);
}

export function roundOfEntry({ input }: LedgerEntry): string | null {
  return firstCapture(input.observation_refs, /^rounds\/([a-z0-9-]+)\.json#sha256=/);
}

function firstCapture(refs: string[], pattern: RegExp): string | null {
  return refs.map((ref) => pattern.exec(ref)?.[1]).find(Boolean) ?? null;
}
