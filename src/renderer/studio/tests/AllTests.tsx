import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { TEST_GROUPS, TESTS, type TestEntry } from '../../../common/measure/registry.ts';
import {
  describeBar,
  describeValue,
  type ShownResult,
  type TestsView,
} from '../../../common/measure/tests.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { changed } from '../location.ts';
import { Marks, Outcome } from './Outcome.tsx';

/** The whole registry, with what each test asks and what it found. */
export function AllTests({ tests, onClose }: { tests: TestsView; onClose: () => void }): ReactElement {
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
        <Outcome status={result?.status ?? 'not_run'} /> {result && <Marks result={result} />}
      </td>
      <td className="figures">
        {result && describeValue(result)}
        <small className="quiet">{describeBar(result?.bar ? result : test)}</small>
      </td>
      <td dir="auto">{result?.summary ?? 'Not measured yet.'}</td>
    </tr>
  );
}
