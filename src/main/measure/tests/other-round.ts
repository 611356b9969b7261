// J1, J3 and J5
import { type Finding, notRun } from '../finding.ts';

export default function otherRound(): Finding {
  return notRun('A blind A/B does not ask this, and that is the only kind of round that Sweatbox opens.');
}
