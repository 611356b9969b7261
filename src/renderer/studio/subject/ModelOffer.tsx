import type { ReactElement } from 'react';
import { MODEL_TERMS, SUBJECT_MODEL } from '../../../common/subject.ts';
import { DialogButton, InputField } from '../../ui/index.ts';
import { api, follow, TaskState, useTask } from '../client/index.ts';
import { TaskDialog } from '../forms/index.ts';

/** Nothing is fetched until the user agrees. */
export function ModelOffer(): ReactElement {
  const task = useTask();
  const download = (): void =>
    task.start('Downloading the model', (work) => follow(api['subject-model'].$post({ json: {} }), work));
  return (
    <>
      <p>
        Click the subject once, and Sweatbox outlines it on every frame. Takes are then tested against it.
      </p>
      <p className="quiet">
        This needs a model, which is fetched once: {MODEL_TERMS}. It runs on this machine, and your footage
        never leaves it.
      </p>
      <div className="actions">
        <button type="button" className="button primary" disabled={task.progress !== null} onClick={download}>
          Download the model
        </button>
        <DialogButton dialog={(onClose) => <CopyDialog onClose={onClose} />}>I have a copy</DialogButton>
      </div>
      <TaskState task={task} />
    </>
  );
}

function CopyDialog({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <TaskDialog
      title="Use a copy of the model"
      submitLabel="Use it"
      onSubmit={(typed, work) =>
        follow(api['subject-model'].$post({ json: { file: typed('file') ?? '' } }), work)
      }
      onClose={onClose}
    >
      <p className="quiet subject-address">It must be this very file: {SUBJECT_MODEL.address}</p>
      <InputField label="The whole path of model.safetensors, or of its folder" name="file" required />
    </TaskDialog>
  );
}
