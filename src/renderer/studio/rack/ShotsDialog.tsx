// Many clips at once: a lot for each shot, or new takes for the lots that are there.
import { FolderOpen, Users } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { LotSummary } from '../../../common/lot.ts';
import { isSameFolderName, nameFromFile, parseFolderName, suggestFolderName } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { Dialog, Notice } from '../../ui/index.ts';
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
import { byAge, clipsIn, type FoundClip } from './clips.ts';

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
  const [clips, setClips] = useState(found.map((clip) => ({ ...clip, shot: into?.name ?? clip.shot })));
  const lots = into ? [into] : folder.is_demo ? [] : folder.lots;
  const shots = [...Map.groupBy(clips, ({ shot }) => shot.trim().toLowerCase())].flatMap(([name, own]) =>
    name ? planShot(own, lots) : [],
  );
  const purposes = new Map(shots.flatMap((shot) => [...shot.purposes]));
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    if (shots.length === 0) throw new Refusal('Name the shot of at least one clip.');
    for (const { name } of shots) parseFolderName(name);
    const keys: string[] = [];
    for (const shot of shots) keys.push(await addShot(shot, typed, work));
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
      <p className="quiet">
        {counted(clips.length, 'clip')}, of {counted(shots.length, 'shot')}. Clips with the same shot name go
        together. Clear a name to leave its clip out.
      </p>
      <ul className="plain-list shot-clips">
        {clips.map((clip, at) => (
          <li key={clip.path}>
            <span>
              <bdi>{clip.path}</bdi>
              <small className="quiet">{purposes.get(clip) ?? 'Left out'}</small>
            </span>
            <input
              dir="auto"
              aria-label={`Shot of ${clip.path}`}
              value={clip.shot}
              onChange={({ target }) => setClips(clips.with(at, { ...clip, shot: target.value }))}
            />
          </li>
        ))}
      </ul>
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

interface ShotPlan {
  name: string;
  /** Where the shot has one already. */
  lot: LotSummary | undefined;
  footage: FoundClip | undefined;
  takes: FoundClip[];
  /** What becomes of each clip, in words. */
  purposes: Map<FoundClip, string>;
}

function planShot(clips: FoundClip[], lots: LotSummary[]): ShotPlan {
  const name = clips[0]?.shot.trim() ?? '';
  const lot = lots.find((each) => isSameFolderName(each.name, name));
  const plan: ShotPlan = { name, lot, footage: undefined, takes: [], purposes: new Map() };
  const taken = [...(lot?.takes ?? [])];
  for (const clip of clips.toSorted(byAge)) {
    if (clip.isFootage && (plan.footage || lot?.cover.has_footage)) {
      plan.purposes.set(clip, 'Left out: the shot has its footage');
    } else if (clip.isFootage) {
      plan.footage = clip;
      plan.purposes.set(clip, 'Its footage');
    } else if (taken.some((take) => isSameFolderName(take, takeName(clip)))) {
      plan.purposes.set(clip, 'Left out: the shot has a take of this name');
    } else {
      plan.takes.push(clip);
      plan.purposes.set(clip, `Take ${taken.push(takeName(clip))}`);
    }
  }
  return plan;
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
  for (const clip of takes) {
    const media = await upload(clip.media, work);
    const json = { name: takeName(clip), media, parent, author: typed('author'), fps };
    await follow(lotApi.takes.$post({ param, json }), work);
    parent = json.name;
  }
  return key;
}

function takeName({ media }: FoundClip): string {
  return nameFromFile(media.name);
}
