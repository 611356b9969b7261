// Approving a take, asking for changes to it, and taking either back.

import { isPassed, type TakeStanding } from '../../../common/cut.ts';
import type { Approval } from '../../../common/formats/approval.ts';
import { personKey } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { lockLot, snapshotOf } from '../files.ts';
import { readHistory } from '../history.ts';
import type { Lot } from '../lot.ts';
import { adoptTake } from '../public/adopt.ts';
import { batchEntries } from '../public/extras.ts';
import { refuseHiddenTake } from '../removed.ts';
import { requireTake, takeFinder } from '../takes/known-takes.ts';
import { readTake } from '../takes/takes.ts';
import { approvalsInForce, readStandings, type Standings, standingOf } from './cut.ts';
import { lostApprovals } from './memory.ts';
import { appendApproval, type NewApproval, soundApprovals } from './records.ts';

export type TakeDecision = Pick<Approval, 'take' | 'decision' | 'by' | 'remark'>;

export interface DecidedTake extends TakeStanding {
  take: string;
  /** False when the lot already said just this. */
  recorded: boolean;
}

const LONGEST = { name: 200, remark: 4000 };

export async function decideTake(lot: Lot, request: TakeDecision, work: Work = {}): Promise<DecidedTake> {
  const { decision } = request;
  const [by, remark] = [request.by.trim().normalize(), request.remark?.trim()];
  if (personKey(by) === '') throw new Refusal('The name is blank. Say whose decision this is.');
  refuseLong('name', by);
  refuseLong('remark', remark);
  await refuseHiddenTake(lot, request.take);
  // Another tool's revision can be overwritten, so what is judged is a copy.
  if (decision !== 'withdrawn') await adoptTake(lot, request.take, work);
  return lockLot(lot, async (locked) => {
    const lot = snapshotOf(locked);
    const { name: take } = await requireTake(lot, request.take);
    const take_sha256 = (await readTake(lot, take))?.sha256 ?? '';
    const approval = { take, take_sha256, decision, by, ...(remark && { remark }) };
    const recorded = await (decision === 'withdrawn' ? canWithdraw : isNews)(lot, approval);
    if (recorded) await appendApproval(lot, approval);
    await lostApprovals(lot);
    return { take, ...standingOf(take, await standingsIn(lot)), recorded };
  });
}

function refuseLong(what: keyof typeof LONGEST, text = ''): void {
  if (text.length > LONGEST[what])
    throw new Refusal(`The ${what} is longer than ${LONGEST[what]} characters. Shorten it.`);
}

/** Approving a take again is news once another has been passed since: it puts this one back in the cut. */
async function isNews(lot: Lot, { take, decision, by, remark }: NewApproval): Promise<boolean> {
  const standings = await standingsIn(lot);
  const now = standingOf(take, standings);
  if (now.state !== decision || personKey(now.by ?? '') !== personKey(by)) return true;
  if (remark !== undefined && remark !== now.remark) return true;
  return decision === 'approved' && [...standings].findLast(([, each]) => isPassed(each))?.[0] !== take;
}

/** People withdraw only their own word. To overrule another's, they give theirs. */
async function canWithdraw(lot: Lot, { take, by }: NewApproval): Promise<boolean> {
  const isTheirs = (each: Approval): boolean => each.take === take && personKey(each.by) === personKey(by);
  const inForce = await approvalsInForce(lot);
  if (inForce.some(isTheirs)) return true;
  if ((await soundApprovals(lot)).some(({ record }) => isTheirs(record))) return false;
  const others = inForce.flatMap((each) => (each.take === take ? each.by : []));
  const remedy = others.length > 0 ? ` To overrule ${listed(others)}, approve it or ask for changes.` : '';
  throw new Refusal(`${by} has said nothing of "${take}", so there is nothing to withdraw.${remedy}`);
}

async function standingsIn(lot: Lot): Promise<Standings> {
  const [inherited, { entries }] = [await batchEntries(lot), await readHistory(lot)];
  return readStandings(lot, { inherited, entries, takeOf: await takeFinder(lot) });
}
