import { Inbox, MessageSquareText, Package, QrCode } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ScreeningView } from '../../../common/review/screening.ts';
import { navigate } from '../location.ts';
import { ImportDialog } from '../packets/ImportDialog.tsx';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import { changeScreening, pageOf } from './queries.ts';
import { CancelDialog, CloseDialog, FeedbackDialog, PacketsDialog } from './Steps.tsx';

const STEPS = {
  packets: { label: 'Save packets', icon: <Package />, Dialog: PacketsDialog },
  import: { label: 'Import verdicts', icon: <Inbox />, Dialog: ImportDialog },
  close: { label: 'Close all rounds', icon: null, Dialog: CloseDialog },
  cancel: { label: 'Cancel and start again', icon: null, Dialog: CancelDialog },
  feedback: { label: 'Save feedback for the authors', icon: <MessageSquareText />, Dialog: FeedbackDialog },
};

type Step = keyof typeof STEPS;

/** What can be done for everyone at once. The likely next step stands out. */
export function Actions({ view }: { view: ScreeningView }): ReactElement {
  const { name, state, people, shots } = view;
  const [step, setStep] = useState<Step | null>(null);
  const task = useTask();
  const Dialog = step && STEPS[step].Dialog;
  const isInvited = people.some(({ invitation }) => invitation);
  const isFull = shots.every(({ answered, seats }) => answered === seats);
  const hasClosed = shots.some((shot) => shot.state === 'closed');
  const button = (to: Step, look: string = ''): ReactElement => (
    <button type="button" className={`button ${look}`} onClick={() => setStep(to)}>
      {STEPS[to].icon}
      {STEPS[to].label}
    </button>
  );
  const showLinks = (): void =>
    task.start('Making the links', async (work) => {
      await changeScreening(name, 'links', {}, work);
      navigate(pageOf(name, 'sheet'));
    });
  return (
    <>
      <div className="actions">
        {state === 'open' && (
          <>
            <button type="button" className={isInvited ? 'button' : 'button primary'} onClick={showLinks}>
              <QrCode />
              Links and codes
            </button>
            {button('packets')}
            {button('import')}
            {button('close', isFull ? 'primary' : '')}
          </>
        )}
        {hasClosed ? button('feedback', state === 'closed' ? 'primary' : '') : button('cancel', 'plain')}
      </div>
      <TaskState task={task} />
      {Dialog && <Dialog view={view} onClose={() => setStep(null)} />}
    </>
  );
}
