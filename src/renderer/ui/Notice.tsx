import { Info, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import './controls.css';

const ICONS = { info: Info, caution: TriangleAlert, bad: OctagonAlert };

interface NoticeProps {
  tone: keyof typeof ICONS;
  children: ReactNode;
  action?: ReactNode;
}

export function Notice({ tone, children, action }: NoticeProps): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div className="notice-text">{children}</div>
      {action}
    </div>
  );
}
