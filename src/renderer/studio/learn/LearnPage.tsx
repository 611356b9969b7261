import { RefreshCw } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { describeEvidence, NOT_SAVED, NOTHING_RECURS, type Survey } from '../../../common/learn/index.ts';
import { counted } from '../../../common/words.ts';
import { Notice } from '../../ui/index.ts';
import { api, follow, type OpenFolder, TaskState, useFolder, useTask } from '../client/index.ts';
import { Page, PendingPage } from '../page/index.ts';
import { CandidateCard } from './CandidateCard.tsx';
import { Pairs } from './Pairs.tsx';
import { TestsAndCritics } from './TestsAndCritics.tsx';
import './learn.css';

interface Tab {
  id: string;
  title: string;
  View: (props: { folder: OpenFolder }) => ReactElement;
}

const TABS: [Tab, ...Tab[]] = [
  { id: 'improvements', title: 'Improvements', View: Improvements },
  { id: 'pairs', title: 'Pairs', View: Pairs },
  { id: 'preference', title: 'Tests and critics', View: TestsAndCritics },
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

function Improvements({ folder }: { folder: OpenFolder }): ReactElement {
  const [survey, setSurvey] = useState<Survey | null>(null);
  const [user, setUser] = useState(folder.is_user_named ? folder.user : '');
  const task = useTask();
  const { start } = task;
  const look = useCallback(
    () => start('Reading the ledgers', (work) => follow(api.improve.$post(), work).then(setSurvey)),
    [start],
  );
  useEffect(look, [look]);
  return (
    <>
      <header className="improve-head">
        <p>
          A fault that keeps coming back should change how the studio works. Nothing changes until someone
          promotes it. {survey && <span className="quiet">{describeEvidence(survey)}</span>}
        </p>
        <button type="button" className="button plain" onClick={look}>
          <RefreshCw />
          Look again
        </button>
      </header>
      <TaskState task={task} />
      {survey && <Caveats survey={survey} />}
      {survey?.improvements.length === 0 && (
        <div className="empty">
          <h2>Nothing to propose</h2>
          <p className="quiet">{folder.is_demo ? 'Open a folder of your own lots.' : NOTHING_RECURS}</p>
        </div>
      )}
      {survey?.improvements.map((view) => (
        <CandidateCard
          key={view.candidate.id}
          view={view}
          survey={survey}
          user={user}
          onMoved={(next, by) => {
            setSurvey(next);
            setUser(by);
          }}
        />
      ))}
    </>
  );
}

function Caveats({ survey: { left_out, is_saved } }: { survey: Survey }): ReactElement {
  const { faulty = [], synthetic = [] } = Object.groupBy(left_out, ({ kind }) => kind);
  return (
    <>
      {!is_saved && <Notice tone="info">{NOT_SAVED}</Notice>}
      {synthetic.length > 0 && (
        <Notice tone="info">
          What is synthetic is no evidence for a studio's policy, and was left out in{' '}
          {counted(synthetic.length, 'lot')}.
        </Notice>
      )}
      {faulty.map(({ lot, reason }) => (
        <Notice key={lot} tone="caution">
          <bdi>{lot}</bdi> was left out. {reason}
        </Notice>
      ))}
    </>
  );
}
