import { FileArchive, FolderOpen } from 'lucide-react';
import { type ReactElement, type SubmitEvent, useEffect, useState } from 'react';
import { isZipName } from '../../../common/media-formats.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { HandIn } from '../../../common/review/index.ts';
import type { Work } from '../../../common/work.ts';
import { Store, useField } from '../../player/index.ts';
import { api, follow, navigate, TaskState, useFolder, useQueryParams, useTask } from '../client/index.ts';
import {
  FolderField,
  type Picked,
  pickedFile,
  pickedFromInput,
  treeFromDrop,
  treeFromInput,
  upload,
  useDrop,
} from '../forms/index.ts';
import { Page, PendingPage } from '../page/index.ts';
import { ALL_SCREENINGS, useFreeName } from './queries.ts';
import { Understood } from './Understood.tsx';
import './screening.css';

/** What was dropped outside the field, on its way here. */
const waiting = new Store<{ picked?: Picked }>({});

export function openHandIn(picked: Picked): void {
  waiting.set({ picked });
  if (!location.hash.startsWith('#/hand-in')) navigate('/hand-in');
}

/** With `?into=NAME`, the shots join that screening. */
export function HandInPage(): ReactElement {
  const query = useFolder({ isLive: false });
  const [into, freeName] = [useQueryParams().get('into'), useFreeName()];
  const [read, setRead] = useState<{ handIn: HandIn; batch?: string } | null>(null);
  const task = useTask();
  const folder = (into ? query.data?.path : query.data?.new_lots_in) ?? '';

  const start = (given: (work: Work) => Promise<{ batch?: string; path?: string }>): void =>
    task.start('Reading the hand-in', async (work) => {
      const { batch, path } = await given(work);
      const handIn = await follow(api['hand-in'].$post({ json: { batch, path, folder } }), work);
      setRead({ handIn, batch });
    });
  const readTree = (pick: () => Picked): void => {
    // Picked at once, since the field is then emptied.
    const picked = new Promise<Picked>((resolve) => resolve(asHandIn(pick())));
    start(async (work) => ({ batch: await upload(await picked, work) }));
  };
  const readPath = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const path = String(new FormData(event.currentTarget).get('folder'));
    start(async () => ({ path }));
  };
  const drop = useDrop(
    (picked) => readTree(() => picked),
    (message) => start(() => Promise.reject(new Error(message))),
    { read: treeFromDrop },
  );
  const waited = useField(waiting, 'picked');
  useEffect(() => {
    if (!waited || !query.data) return;
    waiting.set({ picked: undefined });
    setRead(null);
    readTree(() => waited);
  });
  if (!query.data) return <PendingPage query={query} />;

  return (
    <Page title="Hand-in" parent={ALL_SCREENINGS}>
      {read ? (
        <Understood {...read} name={into ?? freeName ?? ''} folder={folder} onBack={() => setRead(null)} />
      ) : (
        <main className="screening narrow" {...drop}>
          <fieldset className="media-field hand-in-drop" data-dropping={drop['data-dropping']}>
            <legend>The folder or zip that was handed in</legend>
            <h2>Drop it here</h2>
            <p className="quiet">
              A folder for each author, or files named like <code>author_shot_v2.mp4</code>. Movies, GIFs,
              folders of frames and zips will do. You see what was understood before anything is made.
            </p>
            <div className="actions">
              <label className="button primary">
                <FolderOpen />
                Choose the folder
                <input
                  className="visually-hidden"
                  type="file"
                  {...{ webkitdirectory: '' }}
                  onChange={({ target }) => {
                    readTree(() => treeFromInput(target.files as FileList));
                    target.value = '';
                  }}
                />
              </label>
              <label className="button">
                <FileArchive />
                Choose a zip
                <input
                  className="visually-hidden"
                  type="file"
                  accept=".zip"
                  onChange={({ target }) => {
                    readTree(() => pickedFromInput(target.files as FileList));
                    target.value = '';
                  }}
                />
              </label>
            </div>
          </fieldset>
          <form className="form" onSubmit={readPath}>
            <FolderField
              label="Or the path of a folder, a zip, or a CSV that lists the shots"
              orZip
              defaultValue=""
              placeholder="~/Downloads/week 1"
            />
            <button type="submit" className="button">
              Read it
            </button>
          </form>
          <TaskState task={task} />
        </main>
      )}
    </Page>
  );
}

/** A zip is sent as it is, and files with no folder are given one. */
function asHandIn(picked: Picked): Picked {
  const [only] = picked.name === '' && picked.files.length === 1 ? picked.files : [];
  if (only && isZipName(only.path)) return pickedFile(only.file);
  if (only && /\.csv$/i.test(only.path))
    throw new Refusal('Drop a folder or a zip. A spreadsheet goes in it, as shots.csv.');
  if (picked.files.length > 0) return { ...picked, name: picked.name || 'hand-in' };
  throw new Refusal('That folder holds no file. Choose the one that the shots are in.');
}
