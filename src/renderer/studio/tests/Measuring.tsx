import { Download, RefreshCw, Table2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { TESTS } from '../../../common/measure/registry.ts';
import type { TestsView } from '../../../common/measure/tests.ts';
import { withQuery } from '../location.ts';
import type { Desk } from '../lot/desk.ts';
import { changeLot } from '../queries.ts';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import { AllTests } from './AllTests.tsx';

/** The measuring under way, or the means to start it and to take its results away. */
export function Measuring({ desk: { lot }, tests }: { desk: Desk; tests: TestsView }): ReactElement {
  const { take, measuring } = tests;
  const asking = useTask();
  const [isListing, setListing] = useState(false);
  const measure = (): void => asking.start('Starting', () => changeLot(lot.key, 'tests', { take }));
  const cancel = (): void => asking.start('Stopping', () => changeLot(lot.key, 'tests/cancel', {}));
  return (
    <footer className="measuring">
      <TaskState
        task={{ progress: measuring, error: asking.error ?? (measuring ? null : tests.error), cancel }}
      />
      <div className="actions">
        <button type="button" className="button plain" onClick={() => setListing(true)}>
          <Table2 />
          All {TESTS.length}
        </button>
        <button type="button" className="button plain" onClick={measure}>
          <RefreshCw />
          Measure again
        </button>
        <a
          className="button plain"
          href={withQuery(`api/lots/${lot.key}/tests.json`, { take })}
          download={`${lot.title} - ${take} - tests.json`}
        >
          <Download />
          Export
        </a>
      </div>
      {isListing && <AllTests tests={tests} onClose={() => setListing(false)} />}
    </footer>
  );
}
