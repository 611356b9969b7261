// What archiving, verifying and restoring come to, in the studio and with --json alike.

import type { BaggedLot } from './formats/bag-contents.ts';
import type { Trust } from './review/index.ts';
import { counted } from './words.ts';

export const KEY_FILE = 'sweatbox/public-key.pem';

export interface BagSummary {
  path: string;
  /** Of the payload. */
  files: number;
  bytes: number;
  lots: BaggedLot[];
  warnings: string[];
}

export interface MadeBag extends BagSummary {
  /** False when a sound archive of the same bytes was already there. */
  created: boolean;
  /** Files from outside the lots. */
  carried: string[];
  /** Paths in the folder that was archived, which no lot holds or cites. */
  left_out: string[];
  public_key: string;
}

export interface BagCheck extends BagSummary {
  ok: boolean;
  version: string;
  algorithms: string[];
  problems: BagProblem[];
  /** Null for another tool's bag. */
  signer: { public_key: string; trust: Trust } | null;
}

export interface BagProblem {
  /** From the top of the bag. */
  file: string;
  /** `invalid`: the bytes are as listed, but a chain, a signature or a cited hash does not hold. */
  kind: 'missing' | 'changed' | 'extra' | 'invalid';
  message: string;
  /** It breaks only a rule of spelling, which casts no doubt on the payload. */
  is_harmless?: true;
}

export type Restored = Pick<BagSummary, 'path' | 'files' | 'bytes' | 'warnings'> & {
  /** False when the same files were already there. */
  created: boolean;
  /** Where each now is. */
  lots: string[];
};

/** "2 lots, 41 files, 3.2 MB". */
export function describeSize({ lots, files, bytes }: Omit<BagSummary | Restored, 'path'>): string {
  const size = [counted(files, 'file'), inUnits(bytes)];
  return (lots.length > 0 ? [counted(lots.length, 'lot'), ...size] : size).join(', ');
}

/** The signature is sound, but is not by the key that was expected. */
export function hasOtherSigner({ signer, problems }: BagCheck): boolean {
  return (
    signer?.trust !== 'invalid' && problems.some(({ file, kind }) => file === KEY_FILE && kind === 'invalid')
  );
}

export function describeSigner({ signer }: BagCheck): string {
  if (!signer) return 'It is not signed, so it shows decay but not a deliberate edit.';
  if (signer.trust === 'invalid') return 'Its signature does not hold.';
  return signer.trust === 'trusted'
    ? `It is signed with a key that you trust: ${signer.public_key}`
    : `Compare the key that signed it with one that you got from its maker: ${signer.public_key}`;
}

export function inUnits(bytes: number): string {
  const units = ['bytes', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), units.length - 1);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${units[power]}`;
}
