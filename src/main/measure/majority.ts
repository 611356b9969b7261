import type { RoundKind } from '../../common/formats/round.ts';
import { KINDS, seatsNeeded } from '../../common/review/index.ts';
import { counted } from '../../common/words.ts';
import { type Finding, judged, type Lack, type Measured, notRun } from './finding.ts';
import type { PanelCount } from './specimen.ts';

/** As in the ledger, a share is of the seats: an empty one never helps a take. */
export function bySeats({ round, kind, seats }: PanelCount, votes: number, what: string): Measured {
  const needed = seatsNeeded(kind, seats);
  return {
    ...judged((100 * votes) / seats, { min: (100 * needed) / seats }),
    summary: `${votes} of ${counted(seats, 'seat')} ${what}.`,
    details: { round, seats, votes },
  };
}

/** What the last round of a kind that counts only fresh critics found. Too few of them is no fault of the take. */
export function byFreshCritics(kind: RoundKind, panel: PanelCount | undefined): Finding {
  if (!panel) return notRun(`No ${kind} round on this take has closed yet.`, 'round');
  const { round, passed, unsettled, counted: critics } = panel;
  const needed = seatsNeeded(kind, panel.seats);
  if (critics < needed) {
    return notRun(
      `Its last ${kind} round had ${counted(critics, 'fresh, independent critic')}, and needed ${needed}.`,
      'round',
    );
  }
  if (passed < needed && passed + unsettled >= needed) {
    return notRun(`A person must mark ${counted(unsettled, 'answer')} in the results of round ${round}.`);
  }
  return bySeats(panel, passed, KINDS[kind].did);
}

/** Why a take's A/B rounds settle nothing, where they do not. */
export function lackOfAb(panel: PanelCount | undefined): Lack {
  return notRun(
    panel
      ? 'No critic of its last round was independent of the takes.'
      : 'No round that asks this has closed yet.',
    'round',
  );
}
