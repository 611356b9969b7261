import { Inbox, MessageSquareText, Package, QrCode } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Refusal } from '../../../common/refusal.ts';
import { describeAbsences, type ScreeningView } from '../../../common/screening.ts';
import type { Work } from '../../../common/work.ts';
import { TaskDialog } from '../forms/TaskDialog.tsx';
import { navigate } from '../location.ts';
import { ImportDialog } from '../packets/ImportDialog.tsx';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import { FilesDialog } from './FilesDialog.tsx';
import { changeScreening, pageOf } from './queries.ts';

type Step = 'packets' | 'import' | 'close' | 'cancel' | 'feedback';

/** What can be done for everyone at once. The likely next step stands out. */
export function Actions({ view }: { view: ScreeningView }): ReactElement {
  const { name, state, people, shots } = view;
  const [step, setStep] = useState<Step | null>(null);
  const task = useTask();
  const absences = describeAbsences(view);
  const hasClosed = shots.some((shot) => shot.state === 'closed');
  const isInvited = people.some(({ invitation }) => invitation);
  const onClose = (): void => setStep(null);
  const button = (to: Step, label: string, look: string = '', icon?: ReactElement): ReactElement => (
    <button type="button" className={`button ${look}`} onClick={() => setStep(to)}>
      {icon}
      {label}
    </button>
  );
  const showLinks = (): void =>
    task.start('Making the links', (work) =>
      changeScreening(name, 'links', {}, work).then(() => navigate(pageOf(name, 'sheet'))),
    );
  const close = async (work: Work): Promise<void> => {
    const problems = await changeScreening<string[]>(name, 'close', {}, work);
    if (problems.length > 0) throw new Refusal([...problems, 'The other rounds are closed.'].join('\n'));
  };
  return (
    <>
      <div className="actions">
        {state === 'open' && (
          <>
            <button type="button" className={isInvited ? 'button' : 'button primary'} onClick={showLinks}>
              <QrCode />
              Links and codes
            </button>
            {button('packets', 'Save packets', '', <Package />)}
            {button('import', 'Import verdicts', '', <Inbox />)}
            {button('close', 'Close all rounds', absences.length === 0 ? 'primary' : '')}
          </>
        )}
        {hasClosed &&
          button(
            'feedback',
            'Save feedback for the authors',
            state === 'closed' ? 'primary' : '',
            <MessageSquareText />,
          )}
        {!hasClosed && button('cancel', 'Cancel and start again', 'plain')}
      </div>
      <TaskState task={task} />
      {step === 'packets' && (
        <FilesDialog screening={name} files="packets" title="Save a packet for each critic" onClose={onClose}>
          <p>
            Each is one file that works with no network. Whoever has a link keeps that, and gets no packet.
          </p>
        </FilesDialog>
      )}
      {step === 'import' && <ImportDialog onClose={onClose} />}
      {step === 'close' && (
        <TaskDialog
          title="Close all rounds?"
          submitLabel="Close all rounds"
          onSubmit={(_, work) => close(work)}
          onClose={onClose}
        >
          {[
            ...absences,
            'No verdict is taken afterwards. If you stop part of the way, close again to carry on.',
          ].map((line) => (
            <p key={line}>{line}</p>
          ))}
        </TaskDialog>
      )}
      {step === 'cancel' && (
        <TaskDialog
          title="Cancel every round?"
          submitLabel="Cancel every round"
          onSubmit={(_, work) => changeScreening(name, 'cancel', {}, work)}
          onClose={onClose}
        >
          <p>
            Every link and packet stops working, and verdicts that were sent decide nothing. You can then
            change the shots or the roster, and open it anew.
          </p>
        </TaskDialog>
      )}
      {step === 'feedback' && (
        <FilesDialog
          screening={name}
          files="feedback"
          title="Save feedback for the authors"
          onClose={onClose}
        >
          <p>
            Each author gets one file with their shots, the votes, and every remark, pin and sketch. It names
            no critic.
          </p>
        </FilesDialog>
      )}
    </>
  );
}
