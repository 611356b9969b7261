import { type ReactElement, useState } from 'react';
import { STEPS_LACKING } from '../../../common/learn/lessons.ts';
import type { Work } from '../../../common/work.ts';
import { InputField } from '../../ui/Field.tsx';
import { TaskDialog } from '../forms/TaskDialog.tsx';

interface WaiverProps {
  /** Why the last closing failed. Nothing shows unless it was for a required step. */
  refusal: string | null;
  onWaive: (reason: string, work: Work) => Promise<void>;
}

export function Waiver({ refusal, onWaive }: WaiverProps): ReactElement | null {
  const [isAsking, setAsking] = useState(false);
  if (!refusal?.includes(STEPS_LACKING)) return null;
  return (
    <div className="actions">
      <button type="button" className="button" onClick={() => setAsking(true)}>
        Waive and close
      </button>
      {isAsking && (
        <TaskDialog
          title="Close without a required step?"
          submitLabel="Close as it is"
          onSubmit={(typed, work) => onWaive(typed('reason') ?? '', work)}
          onClose={() => setAsking(false)}
        >
          <p>The ledger's rules decide on the evidence that there is. Your reason is kept with the round.</p>
          <InputField label="Reason" name="reason" maxLength={4000} required />
        </TaskDialog>
      )}
    </div>
  );
}
