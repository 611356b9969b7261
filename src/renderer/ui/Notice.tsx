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

/** A notice for each line, said once. */
export function Notices({
  tone,
  lines = [],
}: Pick<NoticeProps, 'tone'> & { lines?: string[] }): ReactElement[] {
  return [...new Set(lines)].map((line) => (
    <Notice key={line} tone={tone}>
      {line}
    </Notice>
  ));
}
