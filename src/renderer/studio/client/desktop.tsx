import { FolderSearch } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import type { DesktopBridge } from '../../../common/desktop.ts';

/** Undefined in a browser. */
export const desktop: DesktopBridge<File> | undefined = Reflect.get(window, 'sweatboxDesktop');

/** In the desktop app, opens a folder or an archive that is dropped where nothing else takes it. */
export function useDropToOpen(): void {
  useEffect(() => {
    const open = ({ dataTransfer }: DragEvent): void => {
      const [file] = dataTransfer?.files ?? [];
      const path = file && desktop?.pathOf(file);
      // With a dialog up, the drop was meant for one of its fields.
      if (path && !document.querySelector('dialog[open]')) void desktop?.open(path);
    };
    addEventListener('drop', open);
    return () => removeEventListener('drop', open);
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
