// S4: the page fits a phone.
import type { Bar } from '../../../common/formats/measurements.ts';
import { listed } from '../../../common/words.ts';
import { type Finding, judged } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

export default function criticPage({ page: { browser, loads } }: Specimen<'page'>, bar: Bar): Finding {
  const faults = loads.flatMap(({ width, overflow, errors }) => [
    ...(overflow > 0 ? [`At ${width} px wide, the page scrolls sideways by ${overflow} px.`] : []),
    ...errors.map((error) => `At ${width} px wide: ${error}`),
  ]);
  const widths = listed(loads.map(({ width }) => String(width)));
  return {
    ...judged(faults.length, bar),
    summary: faults[0] ?? `The critic's page loads cleanly at ${widths} px wide.`,
    details: { browser, faults },
  };
}
