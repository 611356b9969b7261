// J4
import type { Finding } from '../finding.ts';
import { byMajority } from '../records/majority.ts';
import type { Specimen } from '../specimen.ts';

export default function identity({ verdicts }: Specimen<'verdicts'>): Finding {
  const votes = verdicts.opinions.filter((opinion) => opinion.identity === 'yes').length;
  return byMajority(
    verdicts,
    votes,
    `found it the same character ${verdicts.hadDoodle ? 'as the doodle' : 'throughout'}`,
  );
}
