// Which lots the rack shows, in what order, and which go together.

import { useEffect, useEffectEvent, useLayoutEffect } from 'react';
import { isPassed } from '../../../common/cut.ts';
import type { RackLot } from '../../../common/lot.ts';
import { STAGES } from '../../../common/measure/index.ts';
import { inNaturalOrder } from '../../../common/words.ts';

type Order = (a: RackLot, b: RackLot) => number;

export interface Group {
  lot: RackLot;
  siblings: RackLot[];
  /** The lot's name, with the folder that holds it where another lot has the same. */
  name: string;
}

export const FILTERS: Record<string, [label: string, keeps: (lot: RackLot) => boolean]> = {
  all: ['All lots', () => true],
  work: ['Needs work', (lot) => urgency(lot) > 0],
  failing: ['Failing tests', isFailing],
  open: ['Open rounds', (lot) => lot.open_rounds.length + lot.open_rankings.length > 0],
  waiting: ['Awaiting an answer', (lot) => lot.newest.state === 'in_progress'],
  changes: ['Changes asked', (lot) => lot.newest.state === 'changes_asked'],
  approved: ['Approved', (lot) => lot.cut.state === 'approved'],
  accepted: ['Accepted by a panel', (lot) => lot.cut.state === 'accepted'],
  problems: ['Has problems', (lot) => lot.problems.length > 0],
};

/** Lots arrive in the order of their folders, which also settles ties. */
export const ORDERS: Record<string, [label: string, order: Order]> = {
  folder: ['By folder', () => 0],
  title: ['By title', (a, b) => inNaturalOrder(a.title, b.title)],
  work: ['Most work first', (a, b) => urgency(b) - urgency(a)],
  changed: [
    'Last changed first',
    (a, b) => Number(b.changed_at > a.changed_at) - Number(b.changed_at < a.changed_at),
  ],
  stage: ['By stage', (a, b) => (a.stage ?? STAGES.length) - (b.stage ?? STAGES.length)],
};

/** The rack is built anew on coming back from a lot, too late for the browser to restore this. */
let leftAt = { hash: '', top: 0, left: 0 };

/** Each lot with its siblings. */
export function groupsOf(lots: RackLot[]): Group[] {
  const families = Map.groupBy(lots, familyOf);
  const namesakes = Map.groupBy(lots, ({ name }) => name);
  return lots.map((lot) => ({
    lot,
    name: namesakes.get(lot.name)?.length === 1 ? lot.name : lot.path.split(/[\\/]/).slice(-2).join('/'),
    siblings: families.get(familyOf(lot))?.filter((each) => each !== lot) ?? [],
  }));
}

export function arrange(groups: Group[], isWanted: (lot: RackLot) => boolean, order: Order): Group[] {
  return groups.filter(({ lot }) => isWanted(lot)).sort((a, b) => order(a.lot, b.lot));
}

/** One group for each subject, led by its first lot. */
export function oneToASubject(groups: Group[]): Group[] {
  const seen = new Set<string>();
  return groups.filter(({ lot }) => !seen.has(familyOf(lot)) && seen.add(familyOf(lot)));
}

function familyOf({ subject, path }: RackLot): string {
  return subject ?? path;
}

/** The tests that Sweatbox found the newest take to fail. */
export function failingTestsOf({ tests }: RackLot): string[] {
  return (
    tests?.cells.filter(({ status, is_stale }) => status === 'fail' && !is_stale).map(({ id }) => id) ?? []
  );
}

function isFailing(lot: RackLot): boolean {
  return lot.failing_tests.length + failingTestsOf(lot).length > 0;
}

function urgency(lot: RackLot): number {
  const { latest, problems, note } = lot;
  const isAnswered = !latest || latest.is_vote_only || isPassed(lot.newest);
  const ofPanel = isAnswered ? 0 : { rejected: 4, milestone_needs_review: 3, accepted: 0 }[latest.status];
  const decision = lot.newest.state === 'changes_asked' ? 4 : ofPanel;
  return decision + (isFailing(lot) ? 2 : 0) + (problems.length > 0 || note ? 1 : 0);
}

/** Scrolls to where the rack was left, once its rows have their height. */
export function useScrollPosition(scroller: () => Element | null, isLaidOut: boolean): void {
  const restore = useEffectEvent(() =>
    scroller()?.scrollTo(leftAt.hash === location.hash ? leftAt : { top: 0 }),
  );
  const remember = useEffectEvent(() => {
    const { scrollTop = 0, scrollLeft = 0 } = scroller() ?? {};
    leftAt = { hash: location.hash, top: scrollTop, left: scrollLeft };
  });
  useLayoutEffect(() => {
    if (isLaidOut) restore();
  }, [isLaidOut]);
  useEffect(() => {
    addEventListener('click', remember, true);
    return () => removeEventListener('click', remember, true);
  }, []);
}
