import { Fragment, type ReactElement } from 'react';
import { describeReply, type Reply } from '../../../common/review/replies.ts';

const LABELS = { gap: 'The gap', repair: 'Smallest repair', protect: 'Must not be lost' };

type RemarksProps = Partial<Record<keyof typeof LABELS, string | null>> & { replies?: Reply[] };

/** A critic's own words. */
export function Remarks({ replies = [], ...remarks }: RemarksProps): ReactElement {
  return (
    <dl className="remarks">
      {replies.map((reply) => (
        <Fragment key={reply.id}>
          <dt dir="auto">{reply.question}</dt>
          <dd dir="auto">{describeReply(reply)}</dd>
        </Fragment>
      ))}
      {(Object.keys(LABELS) as (keyof typeof LABELS)[])
        .filter((id) => remarks[id])
        .map((id) => (
          <Fragment key={id}>
            <dt>{LABELS[id]}</dt>
            <dd dir="auto">{remarks[id]}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
