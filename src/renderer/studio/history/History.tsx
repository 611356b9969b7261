import { ShieldAlert, ShieldCheck } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { EntrySummary, LotPageView, LotView, VerdictDigest } from '../../../common/lot.ts';
import { Refusal } from '../../../common/refusal.ts';
import { describePair, withSideKey } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { DialogButton } from '../../ui/index.ts';
import { ApprovalList } from '../approvals/index.ts';
import { follow, lotApi, useLotCheck, withQuery } from '../client/index.ts';
import type { LotDialogProps } from '../desk/index.ts';
import { MediaField, More, TaskDialog, type Typed, upload, usePicks } from '../forms/index.ts';
import { AnswerStatus, EvidenceLink, Remarks, Status } from '../page/index.ts';
import { EntryDetail } from './EntryDetail.tsx';
import { layOutLanes } from './lanes.ts';
import './history.css';

const PAGE = 200;
const ROW = 52;
const LANE = 16;
const WIDEST = 128;

export function HistoryTab({ lot, entry }: { lot: LotPageView; entry: string | undefined }): ReactElement {
  const chosen = lot.ledger.find(({ id }) => id === entry) ?? lot.ledger.at(-1);
  const cancelled = lot.rounds.filter(
    ({ state, seats }) => state === 'cancelled' && seats.some((seat) => seat.answered),
  );
  return (
    <div className="history">
      <section>
        <ApprovalList approvals={lot.approvals} />
        <h2 className="eyebrow">Decisions</h2>
        {chosen ? (
          <Graph lot={lot} chosen={chosen} />
        ) : (
          <p className="quiet">
            No blind round has been closed yet. Open one to have critics judge a take, and its decision is
            kept here for good.
          </p>
        )}
        {cancelled.map((round) => (
          <Link key={round.round} href={`/lots/${lot.key}/rounds/${round.round}`}>
            A cancelled round: {describePair(round)}
          </Link>
        ))}
        <Chain lot={lot} />
        <More label="For other tools">
          {lot.ledger.some(({ is_from_batch }) => !is_from_batch) && (
            <a
              className="button plain side-action"
              href={lotApi.ledger.anchor.$url({ param: { lot: lot.key } }).href}
              download={`${lot.id}.anchor.json`}
              title="Keep it away from the lot: it shows if the ledger is ever shortened or replaced"
            >
              Save an anchor
            </a>
          )}
          {!lot.bag && (
            <DialogButton
              className="button plain side-action"
              dialog={(onClose) => <RecordDialog lot={lot} onClose={onClose} />}
            >
              Record from a file
            </DialogButton>
          )}
        </More>
      </section>
      <div>
        {chosen && <EntryDetail lotKey={lot.key} summary={chosen} />}
        <VerdictList lot={lot} />
      </div>
    </div>
  );
}

function Chain({ lot }: { lot: LotView }): ReactElement | null {
  const check = useLotCheck(lot).data;
  const entries = lot.ledger.filter(({ is_from_batch }) => !is_from_batch).length;
  if (!check) return <p className="quiet">Checking the record…</p>;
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
    <p className="checked quiet">
      <ShieldCheck />
      Nothing has been changed since it was recorded: {counted(entries, 'entry', 'entries')} checked.
      {check.unknown_signers.length > 0 && ' Some receipts are signed by another studio.'}
    </p>
  );
}

function RecordDialog({ lot, onClose }: LotDialogProps): ReactElement {
  const picks = usePicks<'input'>();
  const submit = async (_: Typed, work: Work): Promise<void> => {
    if (!picks.picked.input) throw new Refusal('Choose the file first.');
    const input = await upload(picks.picked.input, work);
    await follow(lotApi.ledger.record.$post({ param: { lot: lot.key }, json: { input } }), work);
  };
  return (
    <TaskDialog title="Record an entry" submitLabel="Record it" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        For a review that was held outside Sweatbox. The same rules decide, and an entry cannot be taken back.
      </p>
      <MediaField
        label="Entry"
        hint="The file that the other tool wrote for the ledger"
        isRecord
        {...picks.bind('input')}
      />
    </TaskDialog>
  );
}

function VerdictList({ lot }: { lot: LotView }): ReactElement | null {
  if (lot.verdicts.length === 0) return null;
  return (
    <section aria-label="Verdicts">
      <h2 className="eyebrow">Every verdict</h2>
      {lot.verdicts.toReversed().map((verdict) => (
        <Verdict key={verdict.file} lot={lot} verdict={verdict} />
      ))}
    </section>
  );
}

function Verdict({ lot, verdict }: { lot: LotView; verdict: VerdictDigest }): ReactElement {
  const { file, critic, summary, findings, gap, repair, protect, moments, replies } = verdict;
  const keyed = (text: string | null): string => withSideKey(text, verdict.new_side);
  const round = lot.rounds.find((each) => each.round === verdict.round);
  return (
    <article className="verdict">
      <header>
        <h3 dir="auto">{critic ?? file}</h3>
        {round ? (
          <Link href={`/lots/${lot.key}/rounds/${round.round}`}>
            on <bdi>{round.after}</bdi>
          </Link>
        ) : (
          <span className="tag">From another tool</span>
        )}
      </header>
      {summary && <p dir="auto">{summary}</p>}
      <p className="findings">
        {findings.map(({ question, answer }) => (
          <AnswerStatus key={question} answer={answer}>
            {question}: {answer}
          </AnswerStatus>
        ))}
      </p>
      <Remarks
        replies={replies?.map((reply) => ({ ...reply, answer: keyed(reply.answer) }))}
        gap={keyed(gap)}
        repair={keyed(repair)}
        protect={protect.map(keyed).join('\n')}
      />
      {moments.map(({ text, share }) => (
        <p key={text} dir="auto">
          {text} {share !== null && <Link href={withQuery(`/lots/${lot.key}`, { share })}>Go there</Link>}
        </p>
      ))}
      <footer>
        <EvidenceLink file={file}>The verdict as it was sent</EvidenceLink>
      </footer>
    </article>
  );
}

/** The ledger's entries, newest first, each joined to its parent. */
function Graph({ lot, chosen }: { lot: LotView; chosen: EntrySummary }): ReactElement {
  const [count, setCount] = useState(PAGE);
  const entries = lot.ledger.slice(-count);
  const inCut =
    lot.cut.state === 'accepted' &&
    lot.ledger.findLast(({ take, status }) => take === lot.cut.take && status === 'accepted');
  const nodes = layOutLanes(entries);
  const lanes = nodes.reduce((most, { lane }) => Math.max(most, lane + 1), 1);
  const step = Math.min(LANE, WIDEST / lanes);
  const place = (index: number): [number, number] => [
    LANE + (nodes[index]?.lane ?? 0) * step,
    (entries.length - index - 0.5) * ROW,
  ];
  const edge = (parent: number, child: number): string => {
    const [[x0, y0], [x1, y1]] = [place(parent), place(child)];
    return `M${x0} ${y0}Q${x1} ${y0} ${x1} ${y0 - ROW / 2}V${y1}`;
  };
  const width = 2 * LANE + (lanes - 1) * step;
  return (
    <div className="graph">
      <ol aria-label="Ledger entries">
        {entries.toReversed().map((entry) => (
          <li key={entry.id}>
            <Link
              href={`/lots/${lot.key}/history/${entry.id}`}
              className="entry"
              aria-current={entry === chosen}
              style={{ height: ROW, paddingLeft: width }}
            >
              <bdi>{entry.revision}</bdi>
              <span>
                <Status status={entry.status} />
                {entry === inCut && <span className="tag">In the cut</span>}
                {entry.is_from_batch && <span className="tag">In the batch</span>}
              </span>
            </Link>
          </li>
        ))}
      </ol>
      <svg width={width} height={entries.length * ROW} aria-hidden>
        {nodes.map(
          ({ parent }, index) => parent !== null && <path key={entries[index]?.id} d={edge(parent, index)} />,
        )}
        {entries.map(({ id, status }, index) => (
          <circle key={id} className={status} cx={place(index)[0]} cy={place(index)[1]} r={5} />
        ))}
      </svg>
      {count < lot.ledger.length && (
        <button type="button" className="button plain" onClick={() => setCount(count + PAGE)}>
          Show earlier entries
        </button>
      )}
    </div>
  );
}
