// J5: worth a second watch.
import type { Finding } from '../finding.ts';
import { byFreshCritics } from '../majority.ts';
import type { Specimen } from '../specimen.ts';

/** What they did counts, and not what they said. */
export default function replayed({ verdicts }: Specimen<'verdicts'>): Finding {
  return byFreshCritics('replay', verdicts.replay);
}
