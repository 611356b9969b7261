import { Inbox, MessageSquareText, Package, QrCode } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { STEPS_LACKING } from '../../../common/learn/index.ts';
import { Refusal } from '../../../common/refusal.ts';
import { describeAbsences, type ScreeningView } from '../../../common/review/index.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField } from '../../ui/index.ts';
import { follow, navigate, TaskState, useTask } from '../client/index.ts';
import { TaskDialog, type Typed } from '../forms/index.ts';
import { ImportDialog } from '../packets/index.ts';
import { FilesDialog } from './dialogs.tsx';
import { pageOf, paramOf, screeningApi } from './queries.ts';

const STEPS = {
  packets: { label: 'Save packets', icon: <Package />, Dialog: PacketsDialog },
  import: { label: 'Import verdicts', icon: <Inbox />, Dialog: ImportDialog },
  close: { label: 'Close all rounds', icon: null, Dialog: CloseDialog },
  cancel: { label: 'Cancel and start again', icon: null, Dialog: CancelDialog },
  feedback: { label: 'Save feedback for the authors', icon: <MessageSquareText />, Dialog: FeedbackDialog },
};

type Step = keyof typeof STEPS;

interface StepProps {
  view: ScreeningView;
  onClose: () => void;
}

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
      await follow(screeningApi.links.$post({ param: paramOf(name), json: {} }), work);
      navigate(pageOf(name, 'links'));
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

/** The dialogs behind a screening's buttons. */
function PacketsDialog({ view: { name, people }, onClose }: StepProps): ReactElement {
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
      <p>
        Each is one file that works with no network. Whoever has a link gets no packet, unless you revoke the
        link.
      </p>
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

function CloseDialog({ view, onClose }: StepProps): ReactElement {
  // As they were when it was opened: they would dwindle as the rounds closed.
  const [absences] = useState(() => describeAbsences(view));
  const [lacksSteps, setLacksSteps] = useState(false);
  const close = async (typed: Typed, work: Work): Promise<void> => {
    const waive = typed('waive');
    const problems = await follow(
      screeningApi.close.$post({ param: paramOf(view.name), json: { waive } }),
      work,
    );
    setLacksSteps(problems.some((problem) => problem.includes(STEPS_LACKING)));
    if (problems.length > 0) throw new Refusal([...problems, 'The other rounds are closed.'].join('\n'));
  };
  return (
    <TaskDialog title="Close all rounds?" submitLabel="Close all rounds" onSubmit={close} onClose={onClose}>
      {absences.map((line) => (
        <p key={line}>{line}</p>
      ))}
      <p>A verdict that comes afterwards is kept but not counted, so import any that have come back first.</p>
      {lacksSteps && <InputField label="Reason to waive the missing steps" name="waive" maxLength={4000} />}
    </TaskDialog>
  );
}

function CancelDialog({ view, onClose }: StepProps): ReactElement {
  return (
    <TaskDialog
      title="Cancel every round?"
      submitLabel="Cancel every round"
      onSubmit={(_, work) => follow(screeningApi.cancel.$post({ param: paramOf(view.name) }), work)}
      onClose={onClose}
    >
      <p>
        Every link and packet stops working, and verdicts that were sent decide nothing. You can then change
        the shots or the roster, and open it anew.
      </p>
    </TaskDialog>
  );
}

function FeedbackDialog({ view, onClose }: StepProps): ReactElement {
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
