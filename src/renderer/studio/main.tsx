import '../theme.css';
import './studio.css';
import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import { Route, Router, Switch } from 'wouter';
import { guardDoubleClicks } from '../ui/index.ts';
import { About } from './about/index.ts';
import { desktop, navigate, queries, startSaving, usePath } from './client/index.ts';
import { FilmPage } from './film/index.ts';
import { GridTab } from './grid/index.ts';
import { HistoryTab } from './history/index.ts';
import { LearnPage } from './learn/index.ts';
import { LotPage, type LotTab, Workbench } from './lot/index.ts';
import { BinPage, UndoOffer } from './mistakes/index.ts';
import { Drops, Rack } from './rack/index.ts';
import { RankingPage } from './ranking/index.ts';
import { Closing, ResultsPage } from './round/index.ts';
import { HandInPage, ScreeningPage, Screenings } from './screening/index.ts';
import { SettingsPage } from './settings/index.ts';
import { SubjectTab } from './subject/index.ts';
import { Tests } from './tests/index.ts';

const LOT_TABS: [LotTab, ...LotTab[]] = [
  { name: 'screen', label: 'Screen', Content: Workbench },
  { name: 'light', label: 'Light table', Content: Workbench },
  { name: 'grid', label: 'Grid', Content: GridTab, leastTakes: 3 },
  { name: 'subject', label: 'Subject', Content: SubjectTab },
  { name: 'tests', label: 'Tests', Content: Tests },
  { name: 'history', label: 'History', Content: HistoryTab },
  { name: 'about', label: 'About', Content: About, isForRecords: true },
];

// A file dropped beside its target would otherwise replace the studio.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());
// A page that Back revives from the browser's memory has not asked whether the screen is handed over.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
desktop?.onGo(navigate);
startSaving();
guardDoubleClicks();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <Router hook={usePath} hrefs={(href) => `#${href}`}>
      <App />
      <Drops />
      <UndoOffer />
    </Router>
  </QueryClientProvider>,
);

function App(): ReactElement {
  return (
    <Switch>
      <Route path="/lots/:lot/rounds/:round/closing">
        {({ lot, round }) => <Closing lotKey={lot} round={round} />}
      </Route>
      <Route path="/lots/:lot/rounds/:round">
        {({ lot, round }) => <ResultsPage lotKey={lot} round={round} />}
      </Route>
      <Route path="/lots/:lot/rankings/:ranking">
        {({ lot, ranking }) => <RankingPage lotKey={lot} ranking={ranking} />}
      </Route>
      <Route<{ lot: string; tab?: string; entry?: string }> path="/lots/:lot/:tab?/:entry?">
        {({ lot, tab, entry }) => <LotPage key={lot} lotKey={lot} tabs={LOT_TABS} tab={tab} entry={entry} />}
      </Route>
      <Route path="/film/:tab?">{({ tab }) => <FilmPage tab={tab} />}</Route>
      <Route path="/learn/:tab?">{({ tab }) => <LearnPage tab={tab} />}</Route>
      <Route path="/settings" component={SettingsPage} />
      <Route path="/bin" component={BinPage} />
      <Route path="/screenings" component={Screenings} />
      <Route path="/screening" component={ScreeningPage} />
      <Route path="/hand-in" component={HandInPage} />
      <Route>
        <Rack />
      </Route>
    </Switch>
  );
}
