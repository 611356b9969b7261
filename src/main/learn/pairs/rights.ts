import type { Design } from '../../../common/formats/design.ts';
import type { Rights } from '../../../common/formats/episode.ts';
import type { SourceFacts } from '../../../common/lot.ts';
import { creditOf } from '../../measure/doodles/doodle.ts';
import { isNamed } from './identities.ts';

const NON_COMMERCIAL =
  /(?<![a-z])(nc|no[nt]?\W*(for\W*)?commercial|research\W*(use\W*|purposes\W*)?only)(?![a-z])/i;
const DOUBTFUL = /unknown|unverified|unclear|not (stated|provided|known)/i;

/** What the lot's source.json says. No wording is ever taken for permission. */
export function rightsOf(facts: SourceFacts | null, design: Design | null): Rights {
  const { rights: reported = null, rights_status: status = null, title = null, url = null } = facts ?? {};
  const doodle_credit = design && creditOf(design);
  return { terms: termsOf(reported, status), reported, status, title, url, doodle_credit };
}

function termsOf(reported: string | null, status: string | null): Rights['terms'] {
  const words = (text: string | null): string => text?.replaceAll('_', ' ') ?? '';
  if (NON_COMMERCIAL.test(`${words(reported)}; ${words(status)}`)) return 'non_commercial';
  return isNamed(reported) && !DOUBTFUL.test(words(reported)) ? 'stated' : 'unknown';
}
