// How a ledger entry points at a lot's file: "reviews/ID.json#sha256=…".

import { join } from 'node:path';
import type { LedgerEntry } from '../../common/decision.ts';
import type { CitedFile } from '../../common/lot.ts';
import type { Lot } from './lot.ts';
import { reachFirst, referenceBases } from './public/checkout.ts';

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

export function refsOf({ input }: LedgerEntry): [CitedFile['role'], string][] {
  const roles = ['evidence', 'before', 'after', 'observation'] as const;
  return roles.flatMap((role) =>
    input[`${role}_refs`].map((ref): [CitedFile['role'], string] => [role, ref]),
  );
}

/** Not a URL, or a word such as "none:first-take". */
export function isFileRef(ref: string): boolean {
  return !/^[a-z]{2,}:/i.test(ref);
}

export function citedPath(ref: string): string {
  return ref.replace(/#.*/s, '');
}

/** The file that a reference leads to, from whichever folder it starts. */
export async function reachCited(lot: Lot, ref: string): Promise<string | null> {
  return reachFirst(
    lot,
    (await referenceBases(lot)).map((base) => join(base, citedPath(ref))),
  );
}

function firstCapture(refs: string[], pattern: RegExp): string | null {
  return refs.map((ref) => pattern.exec(ref)?.[1]).find(Boolean) ?? null;
}
