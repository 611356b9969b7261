import type { UseQueryResult } from '@tanstack/react-query';
import { ChevronRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import icon from '../../../../assets/icon.svg';
import { Meter, Notice } from '../../ui/index.ts';
import { discard, UNREACHABLE, useQueue } from '../client/index.ts';
import { FindCommand } from './FindCommand.tsx';
import { JobsButton } from './Jobs.tsx';
import { SharingBadge } from './SharingSwitch.tsx';

const STOPPED =
  'Sweatbox is not answering. If it has stopped, start it again, open its link in this browser, and close this page.';
const CHANGED = { note: 'a note on', points: 'the points of', keys: 'the keys of', holds: 'the holds of' };

interface PageProps {
  title: string;
  /** The page between the rack and this one. */
  parent?: { title: string; href: string };
  isSynthetic?: boolean;
  tabs?: ReactNode;
  actions?: ReactNode;
  /** Set when the server could not be asked, so that what is shown may be out of date. */
  error?: Error | null;
  children: ReactNode;
}

export function Page({
  title,
  parent,
  isSynthetic,
  tabs,
  actions,
  error,
  children,
}: PageProps): ReactElement {
  return (
    <div className="page">
      <title>{`${title} · Sweatbox`}</title>
      <header className="bar">
        <nav aria-label="Where you are">
          <Link href="/" className="brand">
            <img src={icon} alt="" />
            Sweatbox
          </Link>
          <ChevronRight />
          {parent && (
            <>
              <Link href={parent.href} dir="auto" className="parent">
                {parent.title}
              </Link>
              <ChevronRight />
            </>
          )}
          <h1 dir="auto">{title}</h1>
          {isSynthetic && <span className="tag">Synthetic</span>}
          <FindCommand />
        </nav>
        <JobsButton />
        {tabs}
        <div className="actions">
          <SharingBadge />
          {actions}
        </div>
      </header>
      {error && <Notice tone="bad">{error.message}</Notice>}
      <Unsaved />
      {children}
    </div>
  );
}

/** Each change that could not be saved, whichever page it was made on. */
function Unsaved(): ReactElement[] {
  return useQueue()
    .filter(({ error }) => error)
    .map((change) => (
      <Notice
        key={`${change.tab} ${change.lot} ${change.kind} ${change.id}`}
        tone="bad"
        action={
          <button type="button" className="button" onClick={() => discard(change)}>
            Discard the change
          </button>
        }
      >
        Your change to {CHANGED[change.kind]} <bdi>{change.request.take}</bdi> is not saved yet. It is kept
        here and tried again. {change.error === UNREACHABLE ? STOPPED : change.error}
      </Notice>
    ));
}

/** Stands in for a page whose data has not come. */
export function PendingPage({ query }: { query: UseQueryResult }): ReactElement {
  return (
    <Page title={query.error ? 'Cannot open' : 'Opening'} error={query.error}>
      <main className="empty">
        {query.error ? <Link href="/">Back to the lots</Link> : <Meter label="Reading…" share={null} />}
      </main>
    </Page>
  );
}
