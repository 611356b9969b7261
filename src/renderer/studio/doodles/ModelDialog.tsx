import type { ReactElement } from 'react';
import { PUBLIC_MODEL } from '../../../common/measure/doodles.ts';
import type { Work } from '../../../common/work.ts';
import { FolderField } from '../forms/FolderField.tsx';
import type { Typed } from '../forms/TaskDialog.tsx';
import { runTask } from '../server.ts';
import { SourceDialog } from './SourceDialog.tsx';

export function ModelDialog({ onClose }: { onClose: () => void }): ReactElement {
  const submit = (typed: Typed, work: Work): Promise<unknown> =>
    runTask('models', { address: typed('address'), folder: typed('folder') }, work);
  return (
    <SourceDialog
      title="Add a classifier"
      address={PUBLIC_MODEL}
      credit="A model taught on Quick, Draw! doodles. Its page gives its licence."
      localField={
        <FolderField
          label="The folder with model.onnx and config.json"
          defaultValue=""
          placeholder="~/Downloads"
        />
      }
      onSubmit={submit}
      onClose={onClose}
    >
      A classifier says what each drawing looks like. It runs on this machine, for every lot: no drawing is
      sent anywhere.
    </SourceDialog>
  );
}
