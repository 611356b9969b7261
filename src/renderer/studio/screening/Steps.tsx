// The dialogs behind a screening's buttons.
import { type ReactElement, useState } from 'react';
import { STEPS_LACKING } from '../../../common/learn/lessons.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { ScreeningView } from '../../../common/review/screening.ts';
import { describeAbsences } from '../../../common/review/screening-words.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField } from '../../ui/Field.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { FilesDialog } from './FilesDialog.tsx';
import { changeScreening } from './queries.ts';

interface StepProps {
  view: ScreeningView;
  onClose: () => void;
}

export function PacketsDialog({ view: { name, people }, onClose }: StepProps): ReactElement {
  const [isReplacing, setReplacing] = useState(false);
  const names = people.flatMap(({ name, invitation }) => (invitation?.via === 'packet' ? [] : name));
  return (
    <FilesDialog
      screening={name}
      files="packets"
      title="Save a packet for each critic"
      audience={isReplacing ? { names, replace: true } : undefined}
      onClose={onClose}
    >
      <p>Each is one file that works with no network. A person has a link or a packet, never both.</p>
      {people.some(({ invitation }) => invitation?.path) && (
        <CheckField
          label="Revoke the links, and give packets in their place"
          checked={isReplacing}
          onChange={({ target }) => setReplacing(target.checked)}
        />
      )}
    </FilesDialog>
  );
}

export function CloseDialog({ view, onClose }: StepProps): ReactElement {
  // As they were when it was opened: they would dwindle as the rounds closed.
  const [absences] = useState(() => describeAbsences(view));
  const [lacksSteps, setLacksSteps] = useState(false);
  const close = async (typed: Typed, work: Work): Promise<void> => {
    const waive = typed('waive');
    const problems = await changeScreening<string[]>(view.name, waive ? 'waive' : 'close', { waive }, work);
    setLacksSteps(problems.some((problem) => problem.includes(STEPS_LACKING)));
    if (problems.length > 0) throw new Refusal([...problems, 'The other rounds are closed.'].join('\n'));
  };
  return (
    <TaskDialog title="Close all rounds?" submitLabel="Close all rounds" onSubmit={close} onClose={onClose}>
      {absences.map((line) => (
        <p key={line}>{line}</p>
      ))}
      <p>No verdict is taken afterwards, so import any that have come back first.</p>
      {lacksSteps && <InputField label="Reason to waive the missing steps" name="waive" maxLength={4000} />}
    </TaskDialog>
  );
}

export function CancelDialog({ view, onClose }: StepProps): ReactElement {
  return (
    <TaskDialog
      title="Cancel every round?"
      submitLabel="Cancel every round"
      onSubmit={(_, work) => changeScreening(view.name, 'cancel', {}, work)}
      onClose={onClose}
    >
      <p>
        Every link and packet stops working, and verdicts that were sent decide nothing. You can then change
        the shots or the roster, and open it anew.
      </p>
    </TaskDialog>
  );
}

export function FeedbackDialog({ view, onClose }: StepProps): ReactElement {
  return (
    <FilesDialog
      screening={view.name}
      files="feedback"
      title="Save feedback for the authors"
      onClose={onClose}
    >
      <p>Each author gets one file with their shots, the votes, and every remark, pin and sketch.</p>
    </FilesDialog>
  );
}
