import type { ReactElement } from 'react';
import { Route, Switch } from 'wouter';
import { LotPage } from './lot/LotPage.tsx';
import { Rack } from './rack/Rack.tsx';
import { Closing } from './round/Closing.tsx';
import { ResultsPage } from './round/ResultsPage.tsx';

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
      <Route>
        <Rack />
      </Route>
    </Switch>
  );
}
