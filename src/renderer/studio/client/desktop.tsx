import { FolderSearch } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent } from 'react';
import type { DesktopBridge } from '../../../common/desktop.ts';
import { isMovieName } from '../../../common/media-formats.ts';

/** Undefined in a browser. */
export const desktop: DesktopBridge<File> | undefined = Reflect.get(window, 'sweatboxDesktop');

/** Takes what is dropped where nothing else does: a few movies and, in the desktop app, a folder or an archive to open. */
export function useLooseDrops(onMovies: (files: File[]) => void): void {
  const take = useEffectEvent(({ dataTransfer }: DragEvent): void => {
    const files = [...(dataTransfer?.files ?? [])];
    // With a dialog up, the drop was meant for one of its fields.
    if (!files[0] || document.querySelector('dialog[open]')) return;
    const path = desktop?.pathOf(files[0]);
    if (files.every(({ name }) => isMovieName(name))) onMovies(files);
    else if (path) void desktop?.open(path);
  });
  useEffect(() => {
    addEventListener('drop', take);
    return () => removeEventListener('drop', take);
  }, []);
}

/** A path on disk, which the desktop app can show in the file manager. */
export function PathOnDisk({ path }: { path: string }): ReactElement {
  return (
    <span className="place">
      <bdi>{path}</bdi>
      {desktop && (
        <button type="button" className="button plain" onClick={() => desktop?.reveal(path)}>
          <FolderSearch />
          Show in folder
        </button>
      )}
    </span>
  );
}
