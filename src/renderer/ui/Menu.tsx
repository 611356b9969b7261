import { type ReactElement, type ReactNode, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import './controls.css';

export interface MenuItem {
  label: string;
  hint: string;
  /** Why it cannot be chosen now. */
  obstacle?: string;
  /** The studio's page that it leads to, where it opens no dialog. */
  href?: string;
  dialog?: (onClose: () => void) => ReactNode;
}

/** A button, named by `children`, that lists dialogs and pages to open. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactNode }): ReactElement {
  const menuId = useId();
  const [chosen, setChosen] = useState<string | null>(null);
  const opener = useRef<HTMLButtonElement>(null);
  // The item that opened the dialog is hidden by now, so the browser cannot return to it.
  const close = (): void => {
    flushSync(() => setChosen(null));
    opener.current?.focus();
  };
  return (
    <>
      <button ref={opener} type="button" className="button plain menu-button" popoverTarget={menuId}>
        {children}
      </button>
      <ul id={menuId} className="menu" popover="auto">
        {items.map(({ label, hint, obstacle, href }) => (
          <li key={label}>
            <button
              type="button"
              disabled={obstacle !== undefined}
              popoverTarget={menuId}
              popoverTargetAction="hide"
              onClick={() => (href ? location.assign(`#${href}`) : setChosen(label))}
            >
              {label}
              <small className="quiet">{obstacle ?? hint}</small>
            </button>
          </li>
        ))}
      </ul>
      {items.find(({ label }) => label === chosen)?.dialog?.(close)}
    </>
  );
}
