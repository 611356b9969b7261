import type { LedgerInput } from './formats/ledger-input.ts';
import type { RepairAction } from './formats/take.ts';
import { Refusal } from './refusal.ts';

/** The ledger must name an action. These words before its details say that nobody did. */
const UNSTATED = '[Action not stated]';

export const REPAIRS: Record<RepairAction, string> = {
  redraw_key: 'Redrew a key',
  add_key: 'Added a key',
  retime: 'Retimed',
  repair_tracking: 'Repaired the tracking',
  change_layer: 'Changed a layer',
  reject_source: 'Rejected the source',
};

/** Takes "Redraw key" and "redraw-key" for "redraw_key". */
export function parseRepair(text: string): RepairAction {
  const action = text
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
  if (Object.hasOwn(REPAIRS, action)) return action as RepairAction;
  throw new Refusal(`"${text}" is not an action. Give one of ${Object.keys(REPAIRS).join(', ')}.`);
}

export function describeRepair(action: RepairAction | null): string {
  return action ? REPAIRS[action] : 'Change not stated';
}

export function ledgerAction(action: RepairAction | null, note?: string): LedgerInput['action'] {
  if (action) return { type: action, ...(note && { details: note }) };
  return { type: 'redraw_key', details: note ? `${UNSTATED} ${note}` : UNSTATED };
}

/** What an entry's take did, as far as anyone said or its drawings showed. */
export function repairOf({ action }: Pick<LedgerInput, 'action'>): {
  type: RepairAction | null;
  details: string | null;
} {
  const { type, details = null } = action;
  if (!details?.startsWith(UNSTATED)) return { type, details };
  return { type: null, details: details.slice(UNSTATED.length).trim() || null };
}
