// The one rule for how each take stands, and for which of them is in the cut.

import { type CutTake, isPassed, type TakeStanding } from '../../../common/cut.ts';
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Approval } from '../../../common/formats/approval.ts';
import { personKey } from '../../../common/names.ts';
import { unlessRefused } from '../../system/index.ts';
import type { Lot } from '../lot.ts';
import type { TakeOf } from '../takes/known-takes.ts';
import { readTake } from '../takes/takes.ts';
import { soundApprovals } from './records.ts';

/** How takes stand, by name, with the one that was judged last at the end. */
export type Standings = Map<string, TakeStanding>;

export interface Decisions {
  /** A batch's entries about the lot, which come before all of its own. */
  inherited: LedgerEntry[];
  entries: LedgerEntry[];
  takeOf: TakeOf;
}

const NOBODY = { by: null, at: null, remark: null };

/** The latest take that is approved or accepted, or else the newest. `takes` are oldest first. */
export function takeInCut(
  takes: string[],
  standings: Standings,
  underReview: Set<string> = new Set(),
): CutTake {
  const passed = [...standings].findLast(([take, standing]) => takes.includes(take) && isPassed(standing));
  const take = passed?.[0] ?? takes.at(-1);
  if (take === undefined) return { take: null, state: 'no_take', ...NOBODY };
  if (underReview.has(take)) return { take: null, state: 'in_round', ...NOBODY };
  return { take, ...standingOf(take, standings) };
}

export function standingOf(take: string, standings: Standings): TakeStanding {
  return standings.get(take) ?? { state: 'in_progress', ...NOBODY };
}

/** Each take stands on the last word about it: a person's that is not withdrawn, or a panel's acceptance. */
export async function readStandings(lot: Lot, { inherited, entries, takeOf }: Decisions): Promise<Standings> {
  const ofMotion = [...inherited, ...entries].filter(({ input }) => input.claims.includes('motion'));
  const lastEntries = new Map(ofMotion.map((entry) => [takeOf(entry), entry]));
  const acceptances = ofMotion.flatMap((entry) => {
    const take = takeOf(entry);
    if (take === null || lastEntries.get(take) !== entry || entry.decision.status !== 'accepted') return [];
    const standing: TakeStanding = { state: 'accepted', ...NOBODY };
    return { take, standing, place: entries.indexOf(entry) + 1 };
  });
  let place = 0;
  const approvals = (await approvalsInForce(lot)).map(
    ({ take, decision, by, at, remark, ledger_entries }) => {
      // People's words keep their own order, even if the ledger was once longer than it is.
      place = Math.max(place, ledger_entries);
      return { take, standing: { state: decision, by, at, remark: remark ?? null }, place };
    },
  );
  const standings: Standings = new Map();
  for (const { take, standing } of [...acceptances, ...approvals].sort((a, b) => a.place - b.place)) {
    standings.delete(take);
    standings.set(take, standing);
  }
  return standings;
}

type InForce = Approval & { decision: 'approved' | 'changes_asked' };

/** Each person's last word on each take, oldest first, unless they withdrew it or the take is no longer that one. */
export async function approvalsInForce(lot: Lot): Promise<InForce[]> {
  const approvals = (await soundApprovals(lot)).map(({ record }) => record);
  const keyOf = ({ take, by }: Approval): string => `${take}/${personKey(by)}`;
  const last = new Map(approvals.map((approval) => [keyOf(approval), approval]));
  const inForce: InForce[] = [];
  for (const approval of approvals) {
    const { decision, take, take_sha256 } = approval;
    if (decision === 'withdrawn' || last.get(keyOf(approval)) !== approval) continue;
    if ((await unlessRefused(readTake(lot, take)))?.sha256 === take_sha256)
      inForce.push({ ...approval, decision });
  }
  return inForce;
}
