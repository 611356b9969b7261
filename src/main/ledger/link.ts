// What reading one line of a ledger comes to.
import type { LedgerFault } from '../../common/decision.ts';

/** An entry that is sound in itself, with what it takes to place it in a chain. */
export interface Link {
  id: string;
  sequence: number;
  previous: string;
  revision: string;
  parent: string | null;
  /** The whole entry in canonical form. */
  text: string;
}

/** A fault that does not yet know its line. */
export type Flaw = Omit<LedgerFault, 'line'>;

/** The line end included. */
export const MAX_LINE_BYTES = 2 ** 20;

export function isFlaw(result: Link | Flaw): result is Flaw {
  return 'kind' in result;
}

export function tampered(reason: string): Flaw {
  return { kind: 'tampered', reason };
}
