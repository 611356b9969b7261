// The tests that count what critics answered in a take's closed rounds.
import type { RoundKind } from '../../../common/formats/round.ts';
import { KINDS, seatsNeeded } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import { type Finding, isLack, judged, type Lack, type Measured, notRun } from '../finding.ts';
import type { PanelCount, Specimen } from '../specimen.ts';

/** J1: the story reads silently. */
export function storyReads({ verdicts }: Specimen<'verdicts'>): Finding {
  return byFreshCritics('story', verdicts.story);
}

/** J2: preferred in a blind A/B. */
export function preferred({ verdicts: { ab } }: Specimen<'verdicts'>): Finding {
  if (!ab?.counted) return lackOfAb(ab);
  if (ab.before === null)
    return notRun('Its last round showed it alone. Open one against another take.', 'round');
  return bySeats(ab, ab.passed, `preferred it to "${ab.before}"`);
}

/** J3: the keys alone tell it. */
export function keysTell({ verdicts }: Specimen<'verdicts'>): Finding {
  return byFreshCritics('keys', verdicts.keys);
}

/** J4: still the same character. An A/B round's answer stands in until an identity round has one. */
export function sameCharacter({ verdicts: { identity: stills, ab } }: Specimen<'verdicts'>): Finding {
  const found = stills && byFreshCritics('identity', stills);
  if (found && !isLack(found)) return found;
  if (!ab?.counted) return found ?? lackOfAb(ab);
  const what = `found it the same character ${ab.hadDoodle ? 'as the doodle' : 'throughout'}`;
  return bySeats(ab, ab.sameCharacter, `of an A/B round ${what}`);
}

/** J5: worth a second watch. What they did counts, and not what they said. */
export function replayed({ verdicts }: Specimen<'verdicts'>): Finding {
  return byFreshCritics('replay', verdicts.replay);
}

/** As in the ledger, a share is of the seats: an empty one never helps a take. */
function bySeats({ round, kind, seats }: PanelCount, votes: number, what: string): Measured {
  const needed = seatsNeeded(kind, seats);
  return {
    ...judged((100 * votes) / seats, { min: (100 * needed) / seats }),
    summary: `${votes} of ${counted(seats, 'seat')} ${what}.`,
    details: { round, seats, votes },
  };
}

/** What the last round of a kind that counts only fresh critics found. Too few of them is no fault of the take. */
function byFreshCritics(kind: RoundKind, panel: PanelCount | undefined): Finding {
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
function lackOfAb(panel: PanelCount | undefined): Lack {
  return notRun(
    panel
      ? 'No critic of its last round was independent of the takes.'
      : 'No round that asks this has closed yet.',
    'round',
  );
}
