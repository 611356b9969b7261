// J4: still the same character.
import { type Finding, isLack } from '../finding.ts';
import { byFreshCritics, bySeats, lackOfAb } from '../majority.ts';
import type { Specimen } from '../specimen.ts';

/** An A/B round asks the same in passing, and stands in until an identity round has an answer. */
export default function identity({ verdicts: { identity: stills, ab } }: Specimen<'verdicts'>): Finding {
  const found = stills && byFreshCritics('identity', stills);
  if (found && !isLack(found)) return found;
  if (!ab?.counted) return found ?? lackOfAb(ab);
  const what = `found it the same character ${ab.hadDoodle ? 'as the doodle' : 'throughout'}`;
  return bySeats(ab, ab.sameCharacter, `of an A/B round ${what}`);
}
