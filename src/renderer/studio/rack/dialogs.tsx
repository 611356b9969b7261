// The rack's ways in: a new lot, a comparison of two takes, and another folder.

import { ArrowUpDown, Folder, Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { nameFromFile, parseFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { InputField, Notice } from '../../ui/index.ts';
import { api, follow, navigate, type OpenFolder, TaskState, useTask } from '../client/index.ts';
import { openWithDrop } from '../desk/index.ts';
import {
  AuthorField,
  CategoryField,
  CriticsField,
  FolderField,
  FootageExtras,
  type FootageKey,
  MEDIA_HINT,
  MediaField,
  More,
  RateField,
  TaskDialog,
  type Typed,
  typedReference,
  upload,
  uploadAll,
  usePicks,
} from '../forms/index.ts';
import type { Roles } from './clips.ts';

interface RackDialogProps {
  folder: OpenFolder;
  /** What was dropped, if that opened the dialog. */
  roles?: Roles;
  onClose: () => void;
}

export function NewLotDialog({
  folder,
  roles: { after, source } = {},
  onClose,
}: RackDialogProps): ReactElement {
  const picks = usePicks<FootageKey>(source && { source });
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const { key } = await follow(
      api.lots.$post({
        json: {
          folder: typed('folder') ?? '',
          name: parseFolderName(typed('name') ?? ''),
          category: typed('category'),
          fps: typed('fps'),
          ...typedReference(typed),
          ...(await uploadAll(picks.picked, work)),
        },
      }),
      work,
    );
    if (after) openWithDrop(key, after);
    else navigate(`/lots/${key}`);
  };
  return (
    <TaskDialog title="New lot" submitLabel="Make the lot" onSubmit={submit} onClose={onClose}>
      <InputField
        label="Name"
        hint="Of the shot, and of its folder"
        name="name"
        placeholder="sc12 camel walk"
        defaultValue={nameFromFile((after ?? source)?.name ?? '')}
        required
      />
      {after && (
        <p className="quiet">
          <bdi>{after.name}</bdi> will be its first take.
        </p>
      )}
      <MediaField
        label="Footage"
        hint="Optional: the reference or animatic that you draw from. Your own takes come next"
        {...picks.bind('source')}
      />
      <FolderField label="Keep it in" defaultValue={folder.new_lots_in} />
      <More>
        <CategoryField />
        <FootageExtras picks={picks} />
      </More>
    </TaskDialog>
  );
}

export function CompareDialog({ folder, roles, onClose }: RackDialogProps): ReactElement {
  const picks = usePicks<'before' | 'after' | 'source'>(roles);
  const swap = (): void => {
    picks.bind('before').onChange(picks.picked.after);
    picks.bind('after').onChange(picks.picked.before);
  };
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const { before, after, source } = picks.picked;
    if (!before || !after) throw new Refusal('Choose both the old take and the new one.');
    const { key } = await follow(
      api.comparisons.$post({
        json: {
          folder: typed('folder') ?? '',
          author: typed('author'),
          fps: typed('fps'),
          critics: Number(typed('critics')),
          before: await upload(before, work),
          after: await upload(after, work),
          ...(await uploadAll({ source }, work)),
        },
      }),
      work,
    );
    navigate(`/lots/${key}`);
  };
  return (
    <TaskDialog
      title="Compare two takes"
      submitLabel="Open a blind round"
      onSubmit={submit}
      onClose={onClose}
    >
      <MediaField label="Old take" hint={MEDIA_HINT} {...picks.bind('before')} />
      <MediaField label="New take" hint={MEDIA_HINT} {...picks.bind('after')} />
      {picks.picked.before && picks.picked.after && (
        <button type="button" className="button plain side-action" onClick={swap}>
          <ArrowUpDown />
          Swap old and new
        </button>
      )}
      <MediaField
        label="Footage"
        hint="Optional: the clip that they were drawn from. Without it critics can prefer a take, but not accept it"
        {...picks.bind('source')}
      />
      <AuthorField author={folder.author} />
      <FolderField label="Keep it in" defaultValue={folder.new_lots_in} />
      <More>
        <div className="form-row">
          <CriticsField seats={1} />
          <RateField />
        </div>
      </More>
    </TaskDialog>
  );
}

export function FolderDialog({
  folder,
  wasDropped,
  onClose,
}: RackDialogProps & { wasDropped?: boolean }): ReactElement {
  const task = useTask();
  const offered = [...folder.recent, ...(folder.is_demo ? [] : [null])];
  const openOffered = (path: string | null): void =>
    task.start('Opening', (work) => open(path, work).then(onClose));
  return (
    <TaskDialog
      title="Open a folder of lots"
      submitLabel="Open"
      onSubmit={(typed, work) => open(typed('folder') ?? '', work)}
      onClose={onClose}
    >
      {wasDropped && (
        <Notice tone="info">
          That holds lots, which are opened where they are. A browser does not say where that is, so type or
          paste its path. To verify or restore an archive, look under More instead.
        </Notice>
      )}
      <FolderField label="Folder" orZip defaultValue={folder.is_demo || wasDropped ? '' : folder.path} />
      <ul className="plain-list recent" aria-label="Recent folders">
        {offered.map((path) => (
          <li key={path}>
            <button type="button" className="button plain" onClick={() => openOffered(path)}>
              {path === null ? <Sparkles /> : <Folder />}
              {path ?? 'The demo'}
            </button>
          </li>
        ))}
      </ul>
      <TaskState task={task} />
    </TaskDialog>
  );
}

async function open(path: string | null, work: Work): Promise<void> {
  await follow(api.folder.$post({ json: { path } }), work);
  navigate('/', { replace: true });
}
