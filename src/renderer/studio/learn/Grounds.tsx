// What a person has to go on: the entries, the diff and the replay.
import { ArrowRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Improvement, Replay, Witness } from '../../../common/formats/improvement.ts';
import type { Survey } from '../../../common/learn/index.ts';
import { Status } from '../page/index.ts';

interface Linked {
  keys: Survey['lot_keys'];
}

export function CandidateEvidence({
  view: { evidence, candidate },
  keys,
}: Linked & { view: Improvement }): ReactElement {
  return (
    <ul className="entries">
      {evidence.map((witness) => (
        <li key={witness.entry}>
          <Entry at={witness} keys={keys} />
          <span className="quiet" dir="auto">
            {witness.note}
          </span>
        </li>
      ))}
      <Rest count={candidate.baselineMetrics.recurrence - evidence.length} />
    </ul>
  );
}

export function Diff({ diff }: { diff: string }): ReactElement {
  const lines = diff
    .trimEnd()
    .split(/\r?\n/)
    .map((text, number) => ({ text, number }));
  return (
    <pre className="diff">
      {lines.map(({ text, number }) => (
        <span key={number} data-sign={/^(\+\+\+|---) /.test(text) ? '@' : text[0]}>
          {text}
        </span>
      ))}
    </pre>
  );
}

export function ReplayView({ replay, keys }: Linked & { replay: Replay }): ReactElement {
  return (
    <section className="replayed" aria-label="Replay">
      <p>
        <b>{replay.headline}</b>
      </p>
      <ul className="entries">
        {replay.rows.map((row) => (
          <li key={row.entry}>
            <Entry at={row} keys={keys} />
            <span className="quiet">{row.effect}</span>
            <span className="status">
              <Status status={row.before} />
              {row.after !== row.before && (
                <>
                  <ArrowRight aria-label="becomes" />
                  <Status status={row.after} />
                </>
              )}
            </span>
          </li>
        ))}
        <Rest count={replay.touched - replay.rows.length} />
      </ul>
      <h3 className="eyebrow">What a replay cannot know</h3>
      <ul className="quiet unknowns">
        {replay.unknowns.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </section>
  );
}

function Entry({ at: { lot, revision, entry }, keys }: Linked & { at: Omit<Witness, 'note'> }): ReactElement {
  const name = (
    <>
      <bdi>{lot}</bdi> · <bdi>{revision}</bdi>
    </>
  );
  return Object.hasOwn(keys, lot) ? (
    <Link href={`/lots/${keys[lot]}/history/${entry}`}>{name}</Link>
  ) : (
    <span>{name}</span>
  );
}

function Rest({ count }: { count: number }): ReactElement | null {
  return count > 0 ? <li className="quiet">And {count.toLocaleString('en')} more.</li> : null;
}
