import { Download, RefreshCw, Table2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import {
  describeBar,
  describeValue,
  type ShownResult,
  TEST_GROUPS,
  TESTS,
  type TestEntry,
} from '../../../common/measure/index.ts';
import { Dialog, DialogButton } from '../../ui/index.ts';
import { changed, follow, lotApi, TaskState, useTask } from '../client/index.ts';
import type { Desk } from '../desk/index.ts';
import { Outcome, ResultCounts } from './Outcome.tsx';
import type { TestsView } from './shortlist.ts';

/** The measuring under way, or the means to start it and to take its results away. */
export function Measuring({ desk: { lot }, tests }: { desk: Desk; tests: TestsView }): ReactElement {
  const { take, measuring } = tests;
  const asking = useTask();
  const param = { lot: lot.key };
  const measure = (): void =>
    asking.start('Starting', () => follow(lotApi.tests.$post({ param, json: { take } })));
  const cancel = (): void => asking.start('Stopping', () => follow(lotApi.tests.cancel.$post({ param })));
  return (
    <footer className="measuring">
      <TaskState
        task={{ progress: measuring, error: asking.error ?? (measuring ? null : tests.error), cancel }}
      />
      <div className="actions">
        <DialogButton
          className="button plain"
          dialog={(onClose) => <AllTests tests={tests} onClose={onClose} />}
        >
          <Table2 />
          All {TESTS.length}
        </DialogButton>
        <button type="button" className="button plain" onClick={measure}>
          <RefreshCw />
          Measure again
        </button>
        <a
          className="button plain"
          href={lotApi['tests.json'].$url({ param, query: { take } }).href}
          download={`${lot.title} - ${take} - tests.json`}
        >
          <Download />
          Export
        </a>
      </div>
    </footer>
  );
}

/** The whole registry, with what each test asks and what it found. */
function AllTests({ tests, onClose }: { tests: TestsView; onClose: () => void }): ReactElement {
  return (
    <Dialog title={`All ${TESTS.length} tests of ${tests.take}`} onClose={onClose}>
      <table className="all-tests">
        <thead>
          <tr>
            {['Test', 'Status', 'Value', 'Finding'].map((head) => (
              <th key={head} scope="col">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        {[...Map.groupBy(TESTS, ({ group }) => group)].map(([group, entries]) => (
          <tbody key={group}>
            <tr>
              <th scope="rowgroup" colSpan={4} className="eyebrow">
                {TEST_GROUPS[group]}
              </th>
            </tr>
            {entries.map((test) => (
              <Line
                key={test.id}
                test={test}
                result={tests.results.find(({ id }) => id === test.id)}
                onChoose={onClose}
              />
            ))}
          </tbody>
        ))}
      </table>
    </Dialog>
  );
}

interface LineProps {
  test: TestEntry;
  result: ShownResult | undefined;
  onChoose: () => void;
}

function Line({ test, result, onChoose }: LineProps): ReactElement {
  return (
    <tr>
      <th scope="row">
        <Link href={changed({ test: test.id })} onClick={onChoose}>
          {test.name}
        </Link>{' '}
        <span className="quiet">{test.id}</span>
        <small className="quiet">{test.about}</small>
      </th>
      <td>
        <Outcome status={result?.status ?? 'not_run'} /> {result && <ResultCounts result={result} />}
      </td>
      <td className="figures">
        {result && describeValue(result)}
        <small className="quiet">{describeBar(result?.bar ? result : test)}</small>
      </td>
      <td dir="auto">{result?.summary ?? 'Not measured yet.'}</td>
    </tr>
  );
}
