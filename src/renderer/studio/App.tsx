import type { ReactElement } from 'react';
import { Route, Switch } from 'wouter';
import { LotPage } from './lot/LotPage.tsx';
import { Rack } from './rack/Rack.tsx';
import { Handover } from './round/Handover.tsx';
import { useHandedSeat } from './round/handed-seat.ts';
import { ResultsPage } from './round/ResultsPage.tsx';

export function App(): ReactElement {
  const seat = useHandedSeat();
  if (seat) return <Handover seat={seat} />;
  return (
    <Switch>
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
