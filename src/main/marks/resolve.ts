// What the studio makes of every mark in a round, as it ends.

import type { PlacedMark } from '../../common/formats/placed-mark.ts';
import type { Round } from '../../common/formats/round.ts';
import type { CriticMark } from '../../common/formats/verdict.ts';
import { type BlindRole, gestureOf } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import { eachReported } from '../../common/work.ts';
import type { Lot } from '../lots/index.ts';
import { type FilledSeat, ROUNDS, readReceipt, verdictOf } from '../rounds/index.ts';
import { sha256, unlessRefused } from '../system/index.ts';
import { bindPin, failedPin, type Keep } from './bind.ts';
import { openPanels, type RoundPanel } from './panels.ts';
import { placementOf } from './placement.ts';

export interface ResolvedMarks {
  /** For the receipt of each verdict that has marks. */
  byVerdict: Map<string, PlacedMark[]>;
  /** What those cite. They tell the sides, so they must not reach the lot before the reveal does. */
  files: Map<string, Buffer>;
}

const NOT_APPLICABLE = { status: 'not_applicable' } as const;

/** Writes nothing, and passes over verdicts whose receipts an earlier closing wrote. */
export async function resolveMarks(
  lot: Lot,
  round: Round,
  seats: FilledSeat[],
  work: Work = {},
): Promise<ResolvedMarks> {
  const resolved: ResolvedMarks = { byVerdict: new Map(), files: new Map() };
  const keep: Keep = (extension, bytes) => {
    const hash = sha256(bytes);
    const file = `${ROUNDS}/${round.id}.pins/${hash}.${extension}`;
    resolved.files.set(file, bytes);
    return { file, sha256: hash };
  };
  const waiting = [];
  for (const { after_side, received } of seats) {
    for (const sent of received) {
      const { marks = [] } = verdictOf(sent);
      if (marks.length > 0 && !(await readReceipt(lot, sent.id)))
        waiting.push({ id: sent.id, after_side, marks });
    }
  }
  const panels = waiting.length > 0 ? await unlessRefused(openPanels(lot, round, work)) : null;
  for (const { id, after_side, marks } of eachReported(waiting, "RowSplit the critics' marks", work)) {
    const placed: PlacedMark[] = [];
    for (const mark of marks) placed.push(await resolveMark(mark, panels?.[after_side], keep, work));
    resolved.byVerdict.set(id, placed);
  }
  return resolved;
}

async function resolveMark(
  mark: CriticMark,
  panels: Map<BlindRole, RoundPanel> | undefined,
  keep: Keep,
  work: Work,
): Promise<PlacedMark> {
  const gesture = gestureOf(mark);
  if (!gesture)
    return { placement: null, resolution: ['key', 'wait'].includes(mark.action) ? NOT_APPLICABLE : null };
  const panel = panels?.get(gesture.picture);
  const placement = panel ? placementOf(panel, gesture) : null;
  if (gesture.action === 'sketch') return { placement, resolution: NOT_APPLICABLE };
  const bound = panel && placement && (await unlessRefused(bindPin(gesture, panel, placement, keep, work)));
  return {
    placement,
    resolution: bound ?? failedPin(gesture, panels && !panel ? 'outside_picture' : 'stale_frame'),
  };
}
