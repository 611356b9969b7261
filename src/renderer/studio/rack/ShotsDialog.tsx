// Many clips at once: a lot for each shot, or new takes for the lots that are there.
import { FolderOpen, Users } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { LotSummary } from '../../../common/lot.ts';
import { parseFolderName, suggestFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { Dialog, Notice } from '../../ui/index.ts';
import { FoldedLines } from '../archive/index.ts';
import { api, follow, lotApi, navigate, type OpenFolder } from '../client/index.ts';
import {
  AuthorField,
  FolderField,
  More,
  type Picked,
  RateField,
  TaskDialog,
  type Typed,
  treeFromDrop,
  treeFromInput,
  upload,
  useDrop,
} from '../forms/index.ts';
import { openHandIn } from '../screening/index.ts';
import { clipsIn, type FoundClip, filesBesides } from './clips.ts';
import { ADDED_ALREADY, type ListedClip, type Purpose, planShots, type ShotPlan } from './plan.ts';

interface ShotsDialogProps {
  folder: OpenFolder;
  /** Without it, a folder is asked for. */
  tree?: Picked;
  /** The lot on whose page the clips were dropped. */
  into?: LotSummary;
  onClose: () => void;
}

const TITLE = 'Add a folder of shots';
const MOST_CLIPS = 500;
const USES = { take: 'A new take', footage: 'The footage', out: 'Leave it out' };

export function ShotsDialog({ tree: given, ...props }: ShotsDialogProps): ReactElement {
  const [tree, setTree] = useState(given);
  const [refusal, setRefusal] = useState<string | null>(null);
  const drop = useDrop(setTree, setRefusal, { read: treeFromDrop });
  const clips = tree ? clipsIn(tree.name, tree.files) : [];
  if (tree && clips.length > 0 && clips.length <= MOST_CLIPS)
    return <ShotsForm {...props} tree={tree} found={clips} />;
  const fault =
    clips.length > 0
      ? `That holds ${counted(clips.length, 'clip')}. Add ${MOST_CLIPS} at most at a time.`
      : 'That holds no movie and no numbered frames. Choose the folder that the shots are in.';
  return (
    <Dialog title={TITLE} onClose={props.onClose}>
      <fieldset className="media-field" {...drop}>
        <legend>Shots</legend>
        <p className="quiet">
          Drop a folder of movies, or of folders of frames. Names such as sh010_v1, sh010_v2 and sh010_ref
          become one shot, with two takes and its footage.
        </p>
        <label className="button primary">
          <FolderOpen />
          Choose the folder
          <input
            className="visually-hidden"
            type="file"
            {...{ webkitdirectory: '' }}
            onChange={({ target }) => setTree(treeFromInput(target.files as FileList))}
          />
        </label>
      </fieldset>
      {(refusal || tree) && <Notice tone="bad">{refusal ?? fault}</Notice>}
    </Dialog>
  );
}

function ShotsForm({
  folder,
  tree,
  found,
  into,
  onClose,
}: ShotsDialogProps & { tree: Picked; found: FoundClip[] }): ReactElement {
  const [clips, setClips] = useState<ListedClip[]>(
    found.map((clip) => ({ ...clip, shot: into?.name ?? clip.shot })),
  );
  // The list stays as it was agreed while the lots fill.
  const [underway, setUnderway] = useState<ShotPlan[] | null>(null);
  const plans = underway ?? planShots(clips, into ? [into] : folder.is_demo ? [] : folder.lots);
  const shots = plans.filter(({ footage, takes }) => footage || takes.length > 0);
  const purposes = new Map(plans.flatMap((shot) => [...shot.purposes]));
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    if (shots.length === 0) throw new Refusal('There is nothing new to add.');
    for (const { name } of shots) parseFolderName(name);
    setUnderway(plans);
    const keys = await addShots(shots, typed, work).finally(() => {
      setUnderway(null);
      // What went in must not go in again at a second try.
      setClips(clips.map((clip) => (clip.chosen === 'again' ? { ...clip, chosen: 'take' } : clip)));
    });
    navigate(keys.length === 1 ? `/lots/${keys[0]}` : '/film');
  };
  const asHandIn = (): void => {
    onClose();
    openHandIn(tree);
  };
  const isNewFilm = folder.is_demo && tree.name !== '';
  return (
    <TaskDialog
      title={into ? 'Add takes' : TITLE}
      submitLabel={into ? 'Add the takes' : 'Add the shots'}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="quiet">{describePlan(clips.length, shots, [...purposes.values()])}</p>
      <ul className="plain-list shot-clips">
        {clips.map((clip, at) => (
          <ClipRow
            key={clip.path}
            clip={clip}
            purpose={purposes.get(clip) ?? { as: 'out', words: 'Left out: it has no shot' }}
            onChange={(change) => setClips(clips.with(at, { ...clip, ...change }))}
          />
        ))}
      </ul>
      <FoldedLines
        label="Left out, as neither movies nor numbered frames"
        lines={filesBesides(found, tree)}
      />
      <AuthorField author={folder.author} />
      {shots.some(({ lot }) => !lot) && (
        <FolderField
          label="Keep them in"
          defaultValue={folder.new_lots_in + (isNewFilm ? `/${suggestFolderName(tree.name)}` : '')}
        />
      )}
      <More>
        <RateField />
      </More>
      {!into && (
        <button type="button" className="button plain side-action" onClick={asHandIn}>
          <Users />
          This is a class's hand-in
        </button>
      )}
    </TaskDialog>
  );
}

function describePlan(clips: number, shots: ShotPlan[], purposes: Purpose[]): string {
  const adding = purposes.filter(({ as }) => as === 'take' || as === 'footage').length;
  const had = purposes.filter(({ as }) => as === 'had').length;
  const out = clips - adding - had;
  return [
    adding > 0
      ? `${counted(adding, 'clip')} will go into ${counted(shots.length, 'shot')}.`
      : 'Nothing is new.',
    out > 0 && `${counted(out, 'clip is', 'clips are')} left out.`,
    had > 0
      ? `${counted(had, 'clip seems', 'clips seem')} to be there already. If one was exported again under its old name, choose “A new take” for it.`
      : 'Clips with the same shot name go together.',
  ]
    .filter(Boolean)
    .join(' ');
}

interface ClipRowProps {
  clip: ListedClip;
  purpose: Purpose;
  onChange: (change: Partial<ListedClip>) => void;
}

function ClipRow({ clip, purpose, onChange }: ClipRowProps): ReactElement {
  const choose = (use: ListedClip['chosen']): void =>
    onChange({ chosen: use === 'take' && purpose.words === ADDED_ALREADY ? 'again' : use });
  return (
    <li>
      <bdi>{clip.path}</bdi>
      <input
        dir="auto"
        aria-label={`Shot of ${clip.path}`}
        value={clip.shot}
        onChange={({ target }) => onChange({ shot: target.value })}
      />
      <select
        aria-label={`Use of ${clip.path}`}
        value={purpose.as}
        onChange={({ target }) => choose(target.value as ListedClip['chosen'])}
      >
        {Object.entries({ ...USES, [purpose.as]: purpose.words }).map(([use, words]) => (
          <option key={use} value={use}>
            {words}
          </option>
        ))}
      </select>
    </li>
  );
}

/** One bad export does not hold up the other shots. Resolves to their lots' keys. */
async function addShots(shots: ShotPlan[], typed: Typed, work: Work): Promise<string[]> {
  const [keys, faults]: [string[], string[]] = [[], []];
  for (const shot of shots) {
    try {
      keys.push(await addShot(shot, typed, work));
    } catch (error) {
      work.signal?.throwIfAborted();
      faults.push((error as Error).message);
    }
  }
  if (faults.length === 0) return keys;
  const rest = keys.length > 0 ? `${counted(keys.length, 'other shot was', 'other shots were')} added.` : [];
  throw new Refusal([...new Set(faults)].concat(rest).join('\n'));
}

/** Resolves to the key of the shot's lot. */
async function addShot({ name, lot, footage, takes }: ShotPlan, typed: Typed, work: Work): Promise<string> {
  const fps = typed('fps');
  const source = footage && (await upload(footage.media, work));
  const { key } =
    lot ??
    (await follow(api.lots.$post({ json: { folder: typed('folder') ?? '', name, source, fps } }), work));
  const param = { lot: key };
  if (lot && source) await follow(lotApi.footage.$post({ param, json: { source, fps } }), work);
  let parent = lot?.takes.at(-1);
  for (const { clip, name: take } of takes) {
    const media = await upload(clip.media, work);
    const json = { name: take, media, parent, author: typed('author'), fps };
    await follow(lotApi.takes.$post({ param, json }), work);
    parent = json.name;
  }
  return key;
}
