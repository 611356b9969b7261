import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { RoundResults } from '../../../common/api.ts';
import type { EntrySummary, LotView } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/registry.ts';
import { describeStale } from '../../../common/review/explain.ts';
import { lastDecision } from '../../../common/review/rounds.ts';
import { Notice } from '../../ui/Notice.tsx';
import { useFolder, useLotPart } from '../queries.ts';
import { Siblings } from '../rack/Siblings.tsx';
import { Remarks } from '../round/Remarks.tsx';
import { AnswerMark, Status } from '../Status.tsx';
import { useChecklist } from './Checklist.tsx';

/** Where the shot stands, and what it needs next. */
export function Standing({ lot, take }: { lot: LotView; take: string | undefined }): ReactElement {
  const latest = lastDecision(lot);
  // The checklist gives the same gaps, and says which take a critic meant by A.
  const isListed = useChecklist(lot.key, take).some(
    (item) => item.kind === 'gap' && item.take === latest?.take,
  );
  // The repair must be the same critic's as the gap. In a batch, the last review may be of another subject.
  const verdict = lot.verdicts.findLast(({ gap }) => !latest || (gap && latest.gap?.includes(gap.trim())));
  const failing = lot.reported_tests.filter(({ status }) => status === 'fail');
  return (
    <section className="standing">
      {lot.rejection !== null && (
        <Notice tone="caution">
          The source was rejected: <bdi>{lot.rejection}</bdi>
        </Notice>
      )}
      {latest && (
        <>
          <h2 className="eyebrow">Last decision</h2>
          <p className="actions">
            <Status status={latest.status} />
            <Link href={`/lots/${lot.key}/history/${latest.id}`} dir="auto">
              {latest.revision}
            </Link>
          </p>
          <Grounds lot={lot} entry={latest} />
        </>
      )}
      {latest?.status !== 'accepted' && !isListed && (
        <Remarks gap={latest?.gap ?? verdict?.gap} repair={verdict?.repair} />
      )}
      {failing.map(({ id }) => (
        <Link key={id} href={`/lots/${lot.key}/about`}>
          <AnswerMark answer="no">Reported to fail: {testName(id)}</AnswerMark>
        </Link>
      ))}
      {lot.stale_refs.length > 0 && <Notice tone="caution">{describeStale(lot.stale_refs)}</Notice>}
      {!lot.is_ours && <SiblingsOf lotKey={lot.key} />}
    </section>
  );
}

/** How the critics voted, and the first thing in the take's way. */
function Grounds({
  lot,
  entry: { round, status, reasons },
}: {
  lot: LotView;
  entry: EntrySummary;
}): ReactElement {
  const results = useLotPart<RoundResults>(lot.key, round && `rounds/${round}/results`).data;
  // The ledger's reasons would speak of a source that is not there.
  const lacksFootage = results && !lot.has_footage && status === 'milestone_needs_review';
  const why = lacksFootage
    ? 'With no footage, a round gathers opinions but cannot accept a take.'
    : reasons[0]?.text;
  return (
    <>
      {results && <Link href={`/lots/${lot.key}/rounds/${round}`}>{results.headline}</Link>}
      {why && <p className="quiet">{why}</p>}
    </>
  );
}

function SiblingsOf({ lotKey }: { lotKey: string }): ReactElement {
  const lots = useFolder({ isLive: false }).data?.lots ?? [];
  const subject = lots.find(({ key }) => key === lotKey)?.subject;
  return (
    <Siblings lots={subject ? lots.filter((lot) => lot.subject === subject && lot.key !== lotKey) : []} />
  );
}
