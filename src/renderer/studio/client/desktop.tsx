import { FolderSearch } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DesktopBridge } from '../../../common/desktop.ts';

/** Undefined in a browser. */
export const desktop: DesktopBridge<File> | undefined = Reflect.get(window, 'sweatboxDesktop');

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
