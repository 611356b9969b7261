import { Download } from 'lucide-react';
import { type ReactElement, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { LotPageView } from '../../../common/lot.ts';
import { EXPORT_ITEMS, type ExportItem } from './items.tsx';
import './export.css';

/** `take` is the one on screen. */
export function ExportMenu({ lot, take }: { lot: LotPageView; take: string | undefined }): ReactElement {
  const menuId = useId();
  const [chosen, setChosen] = useState<ExportItem | null>(null);
  const opener = useRef<HTMLButtonElement>(null);
  // The item that opened the dialog is hidden by now, so the browser cannot return to it.
  const close = (): void => {
    flushSync(() => setChosen(null));
    opener.current?.focus();
  };
  return (
    <>
      <button ref={opener} type="button" className="button plain export-button" popoverTarget={menuId}>
        <Download />
        Export
      </button>
      <ul id={menuId} className="export-menu" popover="auto">
        {EXPORT_ITEMS.map((item) => {
          const lacksTake = item.needsTake && take === undefined;
          return (
            <li key={item.label}>
              <button
                type="button"
                disabled={lacksTake}
                popoverTarget={menuId}
                popoverTargetAction="hide"
                onClick={() => setChosen(item)}
              >
                {item.label}
                <small className="quiet">{lacksTake ? 'Add a take first' : item.hint}</small>
              </button>
            </li>
          );
        })}
      </ul>
      {chosen?.dialog({ lot, take, onClose: close })}
    </>
  );
}
