// What the archive's dialogs share.

import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import type { BagSummary } from '../../../common/archive.ts';
import { InputField } from '../../ui/index.ts';
import { api, follow, navigate, TaskState, useTask } from '../client/index.ts';
import { FolderField } from '../forms/index.ts';

export interface BagDialogProps {
  /** The archive that is open, if one is. */
  bag: string | null;
  onClose: () => void;
}

const MOST_SHOWN = 500;

interface OpenButtonProps {
  label: string;
  path: string;
  onOpened: () => void;
}

/** What the archive dialogs suggest next, for as long as the page is open. */
export const lastUsed = { folder: '~/Sweatbox archives', bag: '' };

export function BagField({ bag }: Pick<BagDialogProps, 'bag'>): ReactElement {
  return (
    <FolderField
      label="The archive's folder or zip"
      name="bag"
      orZip
      defaultValue={bag ?? lastUsed.bag}
      placeholder="~/Sweatbox archives/walk.zip"
    />
  );
}

export function KeyField(): ReactElement {
  return (
    <InputField
      label="Expected key"
      hint="The public key that must have signed it"
      name="key"
      spellCheck={false}
    />
  );
}

export function Lines({ label, lines }: { label: string; lines: string[] }): ReactElement {
  const rest = lines.length - MOST_SHOWN;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be in reach of the keyboard.
    <ul className="scrolling-list" aria-label={label} tabIndex={0}>
      {lines.slice(0, MOST_SHOWN).map((line) => (
        <li key={line}>
          <bdi>{line}</bdi>
        </li>
      ))}
      {rest > 0 && <li>And {rest.toLocaleString('en')} more.</li>}
    </ul>
  );
}

export function FoldedLines({ label, lines }: { label: string; lines: string[] }): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <details className="more">
      <summary>
        {label} ({lines.length.toLocaleString('en')})
      </summary>
      <Lines label={label} lines={lines} />
    </details>
  );
}

export function NotFound({ lots }: Pick<BagSummary, 'lots'>): ReactElement {
  const lines = lots.flatMap(({ path, not_found }) => not_found.map((ref) => `${path}: ${ref}`));
  return <FoldedLines label="Cited, but not found" lines={lines} />;
}

export function OpenButton({ label, path, onOpened }: OpenButtonProps): ReactElement {
  const task = useTask();
  const open = (): void =>
    task.start('Opening', async (work) => {
      await follow(api.folder.$post({ json: { path } }), work);
      navigate('/');
      onOpened();
    });
  return (
    <>
      <div className="actions">
        <button type="button" className="button" onClick={open}>
          <FolderOpen />
          {label}
        </button>
      </div>
      <TaskState task={task} />
    </>
  );
}
