// S6: the source record is whole.
import type { Bar } from '../../../common/formats/measurements.ts';
import { listed } from '../../../common/words.ts';
import { type Finding, judged, notRun } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

export default function sourceRecord(
  { source: { facts, isUnfilled } }: Specimen<'source'>,
  bar: Bar,
): Finding {
  if (isUnfilled)
    return notRun(
      "Say where the footage came from, and under what rights: on the lot's About tab, or in source.json.",
      'source_record',
    );
  const fields = {
    'clip id': facts.clip_id,
    'source id': facts.source_id,
    interval: facts.interval ?? facts.film_interval,
    link: facts.url,
    rights: facts.rights,
  };
  const missing = Object.entries(fields).flatMap(([name, given]) => (given ? [] : name));
  return {
    ...judged(missing.length, bar),
    summary:
      missing.length > 0
        ? `${facts.file} lacks the footage's ${listed(missing)}.`
        : `${facts.file} gives the footage's ${listed(Object.keys(fields))}.`,
    details: { missing },
  };
}
