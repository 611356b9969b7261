import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';

interface ToolProps {
  label: string;
  icon: LucideIcon;
  onClick: () => void;
  shortcut?: string;
  pressed?: boolean;
  /** Writes the label beside the icon. */
  worded?: boolean;
}

export function Tool({ label, icon: Icon, onClick, shortcut, pressed, worded }: ToolProps): ReactElement {
  return (
    <button
      type="button"
      className={`button plain player-tool ${worded ? '' : 'icon'}`}
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={onClick}
    >
      <Icon />
      {worded && <span>{label}</span>}
    </button>
  );
}
