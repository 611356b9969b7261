import { Reply, Stamp } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { TakeStanding } from '../../../common/cut.ts';
import type { ApprovalDecision } from '../../../common/formats/approval.ts';
import type { People } from '../../../common/lot.ts';
import { personKey } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import { InputField } from '../../ui/index.ts';
import { api, follow, lotApi, TaskState, useTask } from '../client/index.ts';
import { TaskDialog } from '../forms/index.ts';
import './approvals.css';

interface Wanted {
  lotKey: string;
  take: string;
  decision: ApprovalDecision;
  /** Asks for a remark even with an approval. */
  withRemark?: boolean;
}

interface Deciding {
  decide: (wanted: Wanted) => void;
  /** The dialog, or why a decision was refused. */
  asking: ReactNode;
}

interface DecideProps {
  people: People;
  lotKey: string;
  take: string;
  standing: TakeStanding;
  onDecided?: (decision: ApprovalDecision) => void;
}

/** Approving is one step. Asking for changes asks which, and someone who has given no name is asked for it. */
export function useDeciding(people: People, onDecided?: DecideProps['onDecided']): Deciding {
  const [asked, setAsked] = useState<Wanted | null>(null);
  const task = useTask();
  const send = async ({ lotKey, take, decision }: Wanted, work: Work, remark?: string): Promise<void> => {
    await follow(lotApi.approvals.$post({ param: { lot: lotKey }, json: { take, decision, remark } }), work);
    onDecided?.(decision);
  };
  const decide = (wanted: Wanted): void => {
    if (wanted.decision === 'changes_asked' || wanted.withRemark || !people.is_user_named) setAsked(wanted);
    else task.start('Recording', (work) => send(wanted, work));
  };
  if (!asked) return { decide, asking: task.error && <TaskState task={task} /> };
  const isApproval = asked.decision === 'approved';
  const asking = (
    <TaskDialog
      title={isApproval ? `Approve ${asked.take}` : `Ask for changes to ${asked.take}`}
      submitLabel={isApproval ? 'Approve' : 'Ask for changes'}
      onClose={() => setAsked(null)}
      onSubmit={async (typed, work) => {
        const name = typed('name') ?? '';
        if (!people.is_user_named || name !== people.user)
          await follow(api.user.$post({ json: { name } }), work);
        await send(asked, work, typed('remark'));
      }}
    >
      {!people.is_user_named && <InputField label="Your name" name="name" maxLength={200} required />}
      <InputField
        label={isApproval ? 'Remark (optional)' : 'What should change? (optional)'}
        name="remark"
        maxLength={4000}
      />
      {people.is_user_named && (
        <InputField label="Your name" name="name" defaultValue={people.user} maxLength={200} required />
      )}
    </TaskDialog>
  );
  return { decide, asking };
}

/** The buttons stay where they are, so that a double click cannot land on Withdraw. */
export function Decide({ people, lotKey, take, standing, onDecided }: DecideProps): ReactElement {
  const { decide, asking } = useDeciding(people, onDecided);
  const isOwn = people.is_user_named && personKey(standing.by ?? '') === personKey(people.user);
  return (
    <div className="decide">
      <button
        type="button"
        className="button"
        aria-label={`Approve ${take}`}
        onClick={() => decide({ lotKey, take, decision: 'approved' })}
      >
        <Stamp />
        Approve
      </button>
      <button
        type="button"
        className="button"
        aria-label={`Ask for changes to ${take}`}
        onClick={() => decide({ lotKey, take, decision: 'changes_asked' })}
      >
        <Reply />
        Ask for changes
      </button>
      {isOwn && (
        <div className="decide-own">
          <button
            type="button"
            className="button plain quiet"
            aria-label={`Withdraw what you said of ${take}`}
            onClick={() => decide({ lotKey, take, decision: 'withdrawn' })}
          >
            Withdraw
          </button>
          {standing.state === 'approved' && (
            <button
              type="button"
              className="button plain quiet"
              aria-label={`Add a remark to your approval of ${take}`}
              onClick={() => decide({ lotKey, take, decision: 'approved', withRemark: true })}
            >
              Add a remark
            </button>
          )}
        </div>
      )}
      {asking}
    </div>
  );
}
