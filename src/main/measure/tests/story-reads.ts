// J1: the story reads silently.
import type { Finding } from '../finding.ts';
import { byFreshCritics } from '../majority.ts';
import type { Specimen } from '../specimen.ts';

export default function storyReads({ verdicts }: Specimen<'verdicts'>): Finding {
  return byFreshCritics('story', verdicts.story);
}
