import type { ReactElement } from 'react';
import { Route, Switch } from 'wouter';
import { LearnPage } from './learn/LearnPage.tsx';
import { LotPage } from './lot/LotPage.tsx';
import { Rack } from './rack/Rack.tsx';
import { Closing } from './round/Closing.tsx';
import { ResultsPage } from './round/ResultsPage.tsx';
import { HandInPage } from './screening/hand-in/HandInPage.tsx';
import { ScreeningPage } from './screening/ScreeningPage.tsx';
import { Screenings } from './screening/Screenings.tsx';

export function App(): ReactElement {
  return (
    <Switch>
      <Route path="/lots/:lot/rounds/:round/closing">
        {({ lot, round }) => <Closing lotKey={lot} round={round} />}
      </Route>
      <Route path="/lots/:lot/rounds/:round">
        {({ lot, round }) => <ResultsPage lotKey={lot} round={round} />}
      </Route>
      <Route<{ lot: string; view?: string; entry?: string }> path="/lots/:lot/:view?/:entry?">
        {({ lot, view, entry }) => <LotPage key={lot} lotKey={lot} view={view} entry={entry} />}
      </Route>
      <Route path="/learn/:tab?">{({ tab }) => <LearnPage tab={tab} />}</Route>
      <Route path="/screenings" component={Screenings} />
      <Route path="/screening" component={ScreeningPage} />
      <Route path="/hand-in" component={HandInPage} />
      <Route>
        <Rack />
      </Route>
    </Switch>
  );
}
