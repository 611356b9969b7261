import { Fragment, type ReactElement, useState } from 'react';
import type { RoundResults } from '../../../common/api.ts';
import { describeList, describeMarker, type MarkingView } from '../../../common/review/replies.ts';
import { counted } from '../../../common/words.ts';
import { EvidenceLink } from '../history/EvidenceDialog.tsx';
import { MarkingDialog } from './MarkingDialog.tsx';
import './answers.css';

interface MarkingProps {
  lotKey: string;
  results: RoundResults;
  marking: MarkingView;
}

/** The list that was sealed, who has marked against it, and the way to overrule them. */
export function Marking(props: MarkingProps): ReactElement {
  const { expected, marks, sheets } = props.marking;
  const [isMarking, setMarking] = useState(false);
  const doubts = marks.filter(({ outcome }) => outcome === 'unclear').length;
  return (
    <section className="marking" aria-label="Marking">
      <h3>The sealed list</h3>
      <dl className="remarks">
        {describeList(expected).map(([label, names]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd dir="auto">{names}</dd>
          </Fragment>
        ))}
      </dl>
      <ul className="plain-list quiet">
        {sheets.map(({ file, by, marked_at }) => (
          <li key={file}>
            <EvidenceLink file={file}>Marked by {describeMarker(by)}</EvidenceLink>,{' '}
            {new Date(marked_at).toLocaleString()}
          </li>
        ))}
      </ul>
      <button
        type="button"
        className={doubts > 0 ? 'button primary' : 'button'}
        onClick={() => setMarking(true)}
      >
        {doubts > 0 ? `Settle ${counted(doubts, 'doubtful mark')}` : 'Confirm or overrule the marks'}
      </button>
      {isMarking && <MarkingDialog {...props} onClose={() => setMarking(false)} />}
    </section>
  );
}
