import { CircleX, EyeOff, MessageSquare, OctagonAlert, PenLine, Search, X } from 'lucide-react';
import { memo, type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { RackLot, SearchHit } from '../../../common/lot.ts';
import { STAGES, stageName, testName } from '../../../common/measure/registry.ts';
import { counted } from '../../../common/words.ts';
import { Notice } from '../../ui/Notice.tsx';
import { useDrop } from '../forms/useDrop.ts';
import { withQuery } from '../location.ts';
import { openWithDrop } from '../lot/dropped.ts';
import { Status } from '../Status.tsx';
import { failuresOf, type Group } from './arrange.ts';
import { Cover } from './Cover.tsx';
import { Siblings } from './Siblings.tsx';

export const LotCard = memo(function LotCard({
  lot,
  siblings,
  hit,
}: Group & { hit: SearchHit | undefined }): ReactElement {
  const { key, title, takes, latest, open_rounds, failing_tests, problems } = lot;
  // The card leads to the note that it shows: the one that a search found, or else the latest.
  const found = hit?.line;
  const note = found ? null : lot.note;
  const place = hit?.note ?? note;
  const failures = failuresOf(lot);
  const reported = failing_tests.filter((id) => !failures.includes(id));
  const [refusal, setRefusal] = useState<string | null>(null);
  const drop = useDrop((media) => openWithDrop(key, media), setRefusal);
  return (
    <article className="card" {...drop}>
      <Link
        href={withQuery(`/lots/${key}`, {
          new: place?.take,
          frame: place?.frame,
          panel: hit?.note && 'notes',
        })}
      >
        <Cover lot={lot} />
        <Stage stage={lot.stage} />
        <div className="card-title">
          <h2 dir="auto" className="clamped">
            {title}
          </h2>
          {lot.synthetic && <span className="tag">Synthetic</span>}
        </div>
        <div className="card-facts">
          <span className="quiet">
            {stageName(lot.stage)} · {counted(takes.length, 'take')}
          </span>
          {(latest || (takes.length > 0 && open_rounds.length === 0)) && (
            <Status status={latest?.status ?? null} />
          )}
          {open_rounds.length > 0 && (
            <span className="status open">
              <EyeOff />
              {counted(open_rounds.length, 'open round')}
            </span>
          )}
        </div>
        <div className="card-lines">
          {found && <Line icon={<Search />} text={found} />}
          {failures.length > 0 && (
            <Line icon={<CircleX className="bad" />} text={`Fails: ${failures.map(testName).join(' · ')}`} />
          )}
          {reported.length > 0 && (
            <Line
              icon={<X className="bad" />}
              text={`Reported to fail: ${reported.map(testName).join(' · ')}`}
            />
          )}
          {lot.gap && !found && <Line icon={<MessageSquare />} text={lot.gap} />}
          {note && <Line icon={<PenLine />} text={`Frame ${note.number}: ${note.text || 'a draw-over'}`} />}
          {problems.length > 0 && <Line icon={<OctagonAlert className="bad" />} text={problems.join(' ')} />}
        </div>
      </Link>
      {refusal && <Notice tone="bad">{refusal}</Notice>}
      <Siblings lots={siblings} />
    </article>
  );
});

function Stage({ stage }: { stage: RackLot['stage'] }): ReactElement {
  const done = `${(100 * (stage + 1)) / STAGES.length}%`;
  const title = `Stage ${stage + 1} of ${STAGES.length}`;
  return (
    <div
      className="card-stage"
      title={title}
      style={{ '--done': done, '--stages': STAGES.length } as object}
    />
  );
}

function Line({ icon, text }: { icon: ReactElement; text: string }): ReactElement {
  return (
    <p title={text}>
      {icon}
      <span dir="auto" className="clamped">
        {text}
      </span>
    </p>
  );
}
