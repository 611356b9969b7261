// S7: the ledger verifies.
import type { Bar } from '../../../common/formats/measurements.ts';
import { counted } from '../../../common/words.ts';
import { type Finding, judged, notApplicable } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

export default function ledger(
  { ledger: { entries, cited, faults } }: Specimen<'ledger'>,
  bar: Bar,
): Finding {
  if (entries + faults.length === 0)
    return notApplicable('The ledger has no entry yet. Closing a round makes one.');
  const sound = `The chain of ${counted(entries, 'entry', 'entries')} holds, and ${cited > 0 ? `each of the ${counted(cited, 'file')} that it cites is unchanged` : 'it cites no file by hash'}.`;
  return { ...judged(faults.length, bar), summary: faults[0] ?? sound, details: { entries, cited, faults } };
}
