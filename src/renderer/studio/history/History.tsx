import { ShieldAlert, ShieldCheck } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { LotPageView, LotView } from '../../../common/lot.ts';
import { describePair } from '../../../common/review/explain.ts';
import { counted } from '../../../common/words.ts';
import { useLotCheck } from '../queries.ts';
import { EntryDetail } from './EntryDetail.tsx';
import { Graph } from './Graph.tsx';
import { RecordDialog } from './RecordDialog.tsx';
import { Verdicts } from './Verdicts.tsx';
import '../round/results.css';
import './history.css';

export function History({ lot, entry }: { lot: LotPageView; entry: string | undefined }): ReactElement {
  const [isRecording, setRecording] = useState(false);
  const chosen = lot.ledger.find(({ id }) => id === entry) ?? lot.ledger.at(-1);
  const cancelled = lot.rounds.filter(
    ({ state, seats }) => state === 'cancelled' && seats.some((seat) => seat.answered),
  );
  return (
    <div className="history">
      <section>
        <h2 className="eyebrow">Ledger</h2>
        {chosen ? (
          <Graph lot={lot} chosen={chosen} />
        ) : (
          <p className="quiet">No decision yet. Closing a round records one.</p>
        )}
        {cancelled.map((round) => (
          <Link key={round.round} href={`/lots/${lot.key}/rounds/${round.round}`}>
            A cancelled round: {describePair(round)}
          </Link>
        ))}
        <Chain lot={lot} />
        {!lot.bag && (
          <button type="button" className="button plain side-action" onClick={() => setRecording(true)}>
            Record from a file
          </button>
        )}
      </section>
      <div>
        {chosen && <EntryDetail lotKey={lot.key} summary={chosen} />}
        <Verdicts lot={lot} />
      </div>
      {isRecording && <RecordDialog lot={lot} onClose={() => setRecording(false)} />}
    </div>
  );
}

function Chain({ lot }: { lot: LotView }): ReactElement | null {
  const check = useLotCheck(lot).data;
  const entries = lot.ledger.filter(({ is_from_batch }) => !is_from_batch).length;
  if (!check) return <p className="quiet">Checking the chain…</p>;
  if (!check.ok) {
    return (
      <p className="checked">
        <ShieldAlert />
        The record has {counted(check.problems.length, 'fault')}, named at the top of the page.
      </p>
    );
  }
  if (entries === 0) return null;
  return (
    <>
      <p className="checked quiet">
        <ShieldCheck />
        The chain and every hashed file check out, over {counted(entries, 'entry', 'entries')}.
        {check.unknown_signers.length > 0 && ' Some receipts are signed by another studio.'}
      </p>
      <a
        className="button plain side-action"
        href={`api/lots/${lot.key}/ledger/anchor`}
        download={`${lot.id}.anchor.json`}
        title="Keep it away from the lot: it shows if the ledger is ever shortened or replaced"
      >
        Save an anchor
      </a>
    </>
  );
}
