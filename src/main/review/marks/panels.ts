// A round's panels, unblinded: what each one showed, and what there is to point at in it.
import type { StudioRole } from '../../../common/api.ts';
import type { Round } from '../../../common/formats/round.ts';
import type { Side } from '../../../common/formats/seal.ts';
import type { BlindRole } from '../../../common/review/watch.ts';
import type { Work } from '../../../common/work.ts';
import type { Lot } from '../../lots/lot.ts';
import { openTake } from '../../lots/takes/shelf.ts';
import { planStrip } from '../../media/strips/build.ts';
import { unlessRefused } from '../../system/errors.ts';
import { blindRequests, readSubjects } from '../judging/subjects.ts';
import type { Shown } from './placement.ts';
import { footageTargets, type TargetsOn, takeTargets, WHOLE_PICTURE } from './targets.ts';

export interface RoundPanel extends Shown {
  /** Of the take's record, or the footage's. */
  recordHash: string;
  /** Tracing is slow, so it waits for the first pin. */
  targets: () => Promise<TargetsOn>;
}

/** By the side that the new take was on. */
export type RoundPanels = Record<Side, Map<BlindRole, RoundPanel>>;

/** Refuses where a picture has changed since the round opened. */
export async function openPanels(lot: Lot, round: Round, work: Work): Promise<RoundPanels> {
  const [requests, subjects] = await Promise.all([blindRequests(lot, round, work), readSubjects(lot, round)]);
  const found = new Map<StudioRole, Promise<TargetsOn>>();
  const panelsOf = async (side: Side): Promise<Map<BlindRole, RoundPanel>> => {
    const panels = new Map<BlindRole, RoundPanel>();
    for (const track of planStrip(requests[side]).tracks) {
      const { role } = track.panel;
      const on = role === 'source' ? role : role === side ? 'after' : 'before';
      // A twin's frames are not its take's.
      if (on === 'before' && round.twin) continue;
      const take = on === 'source' ? null : subjects[on];
      const { clip } = take ? await openTake(lot, take.record, work) : track.input;
      const find = async (): Promise<TargetsOn> =>
        (await unlessRefused(
          take ? takeTargets(lot, take.record.name, work) : footageTargets(lot, clip, work),
        )) ?? (() => [WHOLE_PICTURE]);
      const targets = (): Promise<TargetsOn> =>
        (found.get(on) ?? found.set(on, find()).get(on)) as Promise<TargetsOn>;
      panels.set(role, { on, track, clip, recordHash: subjects[on]?.sha256 as string, targets });
    }
    return panels;
  };
  return { A: await panelsOf('A'), B: await panelsOf('B') };
}
