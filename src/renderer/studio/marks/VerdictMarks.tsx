import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import { describeFrames, isSketch, type MarkView, type VerdictView } from '../../../common/review/index.ts';
import { lotApi, queryOf, roundApi, useLot, withQuery } from '../client/index.ts';
import { SaveSketch } from '../notes/index.ts';
import './marks.css';

const ROLES = { before: 'the old take', after: 'the new take', source: 'the source' };

/** A verdict's pins and sketches. Each thumbnail leads to its frame in the lot's player. */
export function VerdictMarks({ view }: { view: VerdictView }): ReactElement | null {
  const { lot = '' } = useParams();
  const mayHaveMarks = view.verdict.marks?.length || view.catch_trial;
  return mayHaveMarks && view.receipt.corrected_by === null ? <Thumbnails lotKey={lot} view={view} /> : null;
}

function Thumbnails({
  lotKey,
  view: { id, receipt, catch_trial },
}: {
  lotKey: string;
  view: VerdictView;
}): ReactElement | null {
  const { data = [] } = useQuery(queryOf(roundApi.marks, { param: { lot: lotKey, round: receipt.round } }));
  const round = useLot(lotKey).data?.rounds.find((each) => each.round === receipt.round);
  if (!round) return null;
  const linkTo = (mark: MarkView): string =>
    withQuery(`/lots/${lotKey}`, {
      old: round.before ?? '',
      new: round.after,
      panel: 'notes',
      [mark.place?.take ? 'note' : 'mark']: mark.id,
    });
  return (
    <ul className="verdict-marks" aria-label="Pins and sketches">
      {data
        .filter(({ verdict }) => verdict === id || verdict === catch_trial?.verdict)
        .map((mark) => (
          <li key={mark.id}>
            {mark.place && (
              <Link href={linkTo(mark)}>
                <img
                  src={
                    lotApi['critic-marks'][':id'].thumbnail.$url({ param: { lot: lotKey, id: mark.id } }).href
                  }
                  alt=""
                  loading="lazy"
                />
                <span className="figures">
                  {describeFrames(mark.place)} of {ROLES[mark.place.role]}
                </span>
              </Link>
            )}
            {mark.note && <p dir="auto">{mark.note}</p>}
            <small className="quiet">{mark.summary}</small>
            {isSketch(mark) && <SaveSketch lotKey={lotKey} id={mark.id} place={mark.place} />}
          </li>
        ))}
    </ul>
  );
}
