import { Check, File as FileIcon } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { describeImported, type Imported } from '../../../common/review/index.ts';
import { Dialog, Field, Notice } from '../../ui/index.ts';
import { api, follow, TaskState, useTask } from '../client/index.ts';
import { upload, useDrop } from '../forms/index.ts';
import './packets.css';

/** Takes verdicts for any lot in the open folder. It stays open, since they come back a few at a time. */
export function ImportDialog({
  files: dropped,
  onClose,
}: {
  files?: File[];
  onClose: () => void;
}): ReactElement {
  const task = useTask();
  const [text, setText] = useState('');
  const [imported, setImported] = useState<Imported | null>(null);
  const take = (files: File[]): void =>
    task.start('Importing verdicts', async (work) => {
      setImported(null);
      const batches: string[] = [];
      for (const file of files)
        batches.push(
          await upload({ name: file.name, files: [{ path: file.name, file }], isFolder: false }, work),
        );
      setImported(await follow(api.verdicts.$post({ json: { batches } }), work));
      setText('');
    });
  const takeDropped = useEffectEvent(take);
  useEffect(() => dropped && takeDropped(dropped), [dropped]);
  const drop = useDrop(
    ({ files }) => take(files.map(({ file }) => file)),
    (message) => task.start('Importing verdicts', () => Promise.reject(new Error(message))),
  );
  return (
    <Dialog title="Import verdicts" onClose={onClose}>
      <div className="form import-verdicts" {...drop}>
        <fieldset className="media-field" data-dropping={drop['data-dropping']}>
          <legend>Files</legend>
          <p className="quiet">Drop what your critics sent back</p>
          <label className="button">
            <FileIcon />
            Choose files
            <input
              className="visually-hidden"
              type="file"
              multiple
              onChange={({ target }) => {
                if (target.files?.length) take([...target.files]);
                target.value = '';
              }}
            />
          </label>
        </fieldset>
        <Field label="Or paste their text" hint="The whole message will do">
          {(props) => (
            <textarea rows={4} value={text} onChange={({ target }) => setText(target.value)} {...props} />
          )}
        </Field>
        <button
          type="submit"
          className="button primary"
          disabled={text.trim() === '' || task.progress !== null}
          onClick={() => take([new File([text], 'The pasted text')])}
        >
          Import the text
        </button>
        <TaskState task={task} />
        {imported && <Outcome {...imported} />}
      </div>
    </Dialog>
  );
}

function Outcome({ verdicts, refused }: Imported): ReactElement {
  return (
    <>
      {refused.map(({ file, error }) => (
        <Notice key={file + error} tone="bad">
          <bdi>{file}</bdi>: {error}
        </Notice>
      ))}
      <div className="imported" role="status">
        {verdicts.map((each) => (
          <p key={each.file + each.verdict}>
            <Check />
            {describeImported(each)}
          </p>
        ))}
      </div>
    </>
  );
}
