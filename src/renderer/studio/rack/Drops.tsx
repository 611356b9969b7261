// What is dropped where no field takes it, on any page, opens the dialog that it is evidently for.
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { isZipName } from '../../../common/media-formats.ts';
import { Dialog } from '../../ui/index.ts';
import { desktop, useFolder } from '../client/index.ts';
import { DroppedTimeline } from '../film/index.ts';
import { entriesIn, isFolder, isVerdictName, type Picked, pickedFile, treeOf } from '../forms/index.ts';
import { ImportDialog } from '../packets/index.ts';
import { openHandIn } from '../screening/index.ts';
import { areSeveralShots, clipsIn, type Roles, rolesOf } from './clips.ts';
import { CompareDialog, FolderDialog, NewLotDialog } from './dialogs.tsx';
import { ShotsDialog } from './ShotsDialog.tsx';

/** "clips" fit one comparison, "takes" are more of one shot, and "shots" are of several. */
type Dropped =
  | { kind: 'verdicts'; files: File[] }
  | { kind: 'timeline' | 'hand-in'; picked: Picked }
  | { kind: 'clips' | 'takes' | 'shots'; picked: Picked; roles: Roles }
  | { kind: 'lots' | 'unknown' };

const MARKS_OF_LOTS = ['item.json', 'ledger.jsonl', 'bagit.txt'];
const LOTS_DEEP = 3;
/** A zip ends with the list of its files. */
const ZIP_LIST_BYTES = 16 * 2 ** 20;

export function Drops(): ReactElement | null {
  const [dropped, setDropped] = useState<Dropped | null>(null);
  const take = useEffectEvent(async ({ dataTransfer }: DragEvent): Promise<void> => {
    const [first] = dataTransfer?.files ?? [];
    // With a dialog up, the drop was meant for one of its fields.
    if (!dataTransfer || !first || document.querySelector('dialog[open]')) return;
    const path = desktop?.pathOf(first);
    const found = await identify(dataTransfer).catch((): Dropped => ({ kind: 'unknown' }));
    const isTeaching = /^#\/(hand-in|screening)/.test(location.hash);
    if (found.kind === 'hand-in' || (isTeaching && 'roles' in found)) openHandIn(found.picked);
    else if (path && found.kind === 'lots') void desktop?.open(path);
    else setDropped(found);
  });
  useEffect(() => {
    addEventListener('drop', take);
    return () => removeEventListener('drop', take);
  }, []);
  return dropped && <DroppedDialog dropped={dropped} onClose={() => setDropped(null)} />;
}

function DroppedDialog({ dropped, onClose }: { dropped: Dropped; onClose: () => void }): ReactElement | null {
  const folder = useFolder({ isLive: false }).data;
  const [hash] = useState(location.hash);
  if (!folder) return null;
  const props = { folder, onClose };
  const into = folder.bag ? undefined : folder.lots.find(({ key }) => hash.startsWith(`#/lots/${key}`));
  switch (dropped.kind) {
    case 'verdicts':
      return <ImportDialog files={dropped.files} onClose={onClose} />;
    case 'timeline':
      return <DroppedTimeline picked={dropped.picked} onClose={onClose} />;
    case 'lots':
      return <FolderDialog {...props} wasDropped />;
    case 'shots':
      return <ShotsDialog {...props} tree={dropped.picked} />;
    case 'takes':
      return <ShotsDialog {...props} tree={dropped.picked} into={into} />;
    case 'clips':
      if (into && dropped.picked.isFolder)
        return <ShotsDialog {...props} tree={dropped.picked} into={into} />;
      return dropped.roles.before ? (
        <CompareDialog {...props} roles={dropped.roles} />
      ) : (
        <NewLotDialog {...props} roles={dropped.roles} />
      );
    default:
      return (
        <Dialog title="Sweatbox cannot use that here" onClose={onClose}>
          <p>
            Drop movies, folders of frames, a folder of shots, an editor's timeline or critics' verdicts. A
            sound or a single drawing goes on the page of its shot.
          </p>
        </Dialog>
      );
  }
}

async function identify(dataTransfer: DataTransfer): Promise<Dropped> {
  // The browser empties the transfer at the first wait.
  const files = [...dataTransfer.files];
  const entries = [...dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const [only] = files.length === 1 ? files : [];
  if (files.every(({ name }) => isVerdictName(name))) return { kind: 'verdicts', files };
  if (only && /\.otio$/i.test(only.name)) return { kind: 'timeline', picked: pickedFile(only) };
  if (only && isZipName(only.name)) return identifyZip(only);
  if (await holdsLots(entries, LOTS_DEEP)) return { kind: 'lots' };
  const picked = await treeOf(entries, files);
  const clips = clipsIn(picked.name, picked.files);
  if (clips.length === 0) return { kind: 'unknown' };
  const roles = rolesOf(clips);
  const isLeftOver = clips.length > Object.values(roles).filter(Boolean).length;
  return { kind: areSeveralShots(clips) ? 'shots' : isLeftOver ? 'takes' : 'clips', picked, roles };
}

async function identifyZip(zip: File): Promise<Dropped> {
  const end = await zip.slice(-ZIP_LIST_BYTES).text();
  const names = end.split('PK\x01\x02').slice(1).join();
  const picked = pickedFile(zip);
  if (/bagit\.txt|item\.json/.test(names)) return { kind: 'lots' };
  if (/\.(mp4|mov|gif|webm|mkv|avi|zip)/i.test(names)) return { kind: 'hand-in', picked };
  return { kind: 'clips', picked, roles: { after: picked } };
}

/** Goes by names alone, since a folder of lots may hold a million frames. */
async function holdsLots(entries: FileSystemEntry[], depth: number): Promise<boolean> {
  if (entries.some(({ name }) => MARKS_OF_LOTS.includes(name))) return true;
  for (const folder of depth > 0 ? entries.filter(isFolder) : [])
    if (await holdsLots(await entriesIn(folder), depth - 1)) return true;
  return false;
}
