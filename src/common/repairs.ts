import type { RepairAction } from './formats/take.ts';
import { Refusal } from './refusal.ts';

export const DEFAULT_REPAIR: RepairAction = 'redraw_key';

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
