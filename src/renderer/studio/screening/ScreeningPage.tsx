import type { ReactElement } from 'react';
import { describeProgress, describeWarnings, STATE_WORDS } from '../../../common/review/screening-words.ts';
import { counted } from '../../../common/words.ts';
import { useQueryParams } from '../location.ts';
import { Page, PendingPage } from '../Page.tsx';
import { Actions } from './Actions.tsx';
import { Board } from './Board.tsx';
import { OpenForm } from './OpenForm.tsx';
import { ALL_SCREENINGS, useScreening } from './queries.ts';
import { Sheet } from './Sheet.tsx';
import { Shots } from './Shots.tsx';
import './screening.css';

export function ScreeningPage(): ReactElement {
  const params = useQueryParams();
  const query = useScreening(params.get('name') ?? '');
  if (!query.data) return <PendingPage query={query} />;
  const view = query.data;
  if (params.get('view') === 'sheet') return <Sheet view={view} />;
  const warnings = describeWarnings(view);
  return (
    <Page title={view.name} parent={ALL_SCREENINGS} error={query.error}>
      <main className="screening" key={view.path}>
        <header className="actions">
          <h2 className="figures">{describeProgress(view)}</h2>
          <span className="tag">{STATE_WORDS[view.state]}</span>
        </header>
        {view.state === 'draft' || view.state === 'opening' ? (
          <div className="screening-draft">
            <OpenForm view={view} />
            <Shots view={view} />
          </div>
        ) : (
          <>
            <Actions view={view} />
            {view.state === 'open' && <Board view={view} />}
            {warnings.length > 0 && (
              <details className="more">
                <summary>{counted(warnings.length, 'warning')} about the rounds</summary>
                <ul>
                  {warnings.map((warning) => (
                    <li key={warning}>{warning}</li>
                  ))}
                </ul>
              </details>
            )}
            <Shots view={view} />
          </>
        )}
      </main>
    </Page>
  );
}
