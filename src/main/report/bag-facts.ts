import type { Anchor } from '../../common/formats/anchor.ts';

/** What a page needs to know of the bag that it lies in. Paths are from the bag's top, with forward slashes. */
export interface BagFacts {
  /** As in a manifest's name: "sha512". */
  digest: string;
  /** Ed25519, in hex. */
  publicKey: string;
  /** The files of the manifest that the studio signs, of its raw signature, and of the key as PEM. */
  signed: { manifest: string; signature: string; key: string };
  /** What the lots cite that could not be found. */
  missing: string[];
  /** In the order of the report's lots. */
  lots: LotInBag[];
}

export interface LotInBag {
  /** "data/walk". */
  folder: string;
  /** The ledger's file and its signed anchor, where the lot has a sound one. */
  ledger?: { file: string; anchor: Anchor };
}
