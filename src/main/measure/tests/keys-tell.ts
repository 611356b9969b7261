// J3: the keys alone tell it.
import type { Finding } from '../finding.ts';
import { byFreshCritics } from '../majority.ts';
import type { Specimen } from '../specimen.ts';

export default function keysTell({ verdicts }: Specimen<'verdicts'>): Finding {
  return byFreshCritics('keys', verdicts.keys);
}
