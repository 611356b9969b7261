import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { Page, PendingPage } from '../Page.tsx';
import { type Folder, useFolder } from '../queries.ts';
import { Improvements } from './improve/Improvements.tsx';
import { Pairs } from './pairs/Pairs.tsx';
import './learn.css';

interface Tab {
  id: string;
  title: string;
  View: (props: { folder: Folder }) => ReactElement;
}

const TABS: [Tab, ...Tab[]] = [
  { id: 'improvements', title: 'Improvements', View: Improvements },
  { id: 'pairs', title: 'Pairs', View: Pairs },
];

/** What all the open folder's ledgers have to teach. */
export function LearnPage({ tab }: { tab?: string }): ReactElement {
  const query = useFolder({ isLive: false });
  if (!query.data) return <PendingPage query={query} />;

  const shown = TABS.find(({ id }) => id === tab) ?? TABS[0];
  const tabs = (
    <nav className="tabs" aria-label="What to learn">
      {TABS.map(({ id, title }) => (
        <Link
          key={id}
          href={`/learn/${id}`}
          className="button plain"
          aria-current={id === shown.id ? 'page' : undefined}
        >
          {title}
        </Link>
      ))}
    </nav>
  );
  return (
    <Page title="Learn" tabs={tabs} error={query.error}>
      <main className="learn">
        <shown.View folder={query.data} />
      </main>
    </Page>
  );
}
