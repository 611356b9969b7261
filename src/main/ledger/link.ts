// What reading one line of a ledger comes to.
import type { LedgerFault } from '../../common/decision.ts';
import { sha256 } from '../system/index.ts';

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

/** All that a chain needs of it. */
export type BareLink = Omit<Link, 'text'>;

/** A fault that does not yet know its line. */
export type Flaw = Omit<LedgerFault, 'line'>;

/** The line end included. */
export const MAX_LINE_BYTES = 2 ** 20;

const WHOLE_FLOAT_FIELD = /":(?<!\\":)(-?\d+\.0|-?[\d.]+e\+\d+)(?=[,}])/g;

export function isFlaw(result: BareLink | Flaw): result is Flaw {
  return 'kind' in result;
}

export function tampered(reason: string): Flaw {
  return { kind: 'tampered', reason };
}

/**
 * An input without its revision and parent, reduced to a hash so that a repeat is found at once (L8).
 * These patterns are safe on canonical text, where a quote inside a string always follows a backslash.
 */
export function payloadHash({ text }: Link): string {
  const input = text.slice(text.indexOf(',"input":'), text.lastIndexOf(',"previous_hash":'));
  // In sorted order, parent and revision are followed by runtime_cost, if there is one, and then source.
  const names = input.lastIndexOf(',"parent":');
  const cost = input.indexOf(',"runtime_cost":', names);
  const payload = input.slice(0, names) + input.slice(cost < 0 ? input.indexOf(',"source":', names) : cost);
  return sha256(payload.replace(WHOLE_FLOAT_FIELD, wholeAsInteger));
}

/** `5.0` equals `5`. */
function wholeAsInteger(_field: string, float: string): string {
  return `":${BigInt(Number(float))}`;
}
