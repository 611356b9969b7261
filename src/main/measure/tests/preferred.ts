// J2
import { type Finding, notRun } from '../finding.ts';
import { byMajority } from '../records/majority.ts';
import type { Specimen } from '../specimen.ts';

export default function preferred({ verdicts }: Specimen<'verdicts'>): Finding {
  const { before, opinions } = verdicts;
  if (before === null)
    return notRun('Its last round showed it alone. Open one against another take.', 'round');
  return byMajority(
    verdicts,
    opinions.filter(({ isPreferred }) => isPreferred).length,
    `preferred it to "${before}"`,
  );
}
