// J2: preferred in a blind A/B.
import { type Finding, notRun } from '../finding.ts';
import { bySeats, lackOfAb } from '../majority.ts';
import type { Specimen } from '../specimen.ts';

export default function preferred({ verdicts: { ab } }: Specimen<'verdicts'>): Finding {
  if (!ab?.counted) return lackOfAb(ab);
  if (ab.before === null)
    return notRun('Its last round showed it alone. Open one against another take.', 'round');
  return bySeats(ab, ab.passed, `preferred it to "${ab.before}"`);
}
