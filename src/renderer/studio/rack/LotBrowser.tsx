import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Grid3x3, LayoutGrid, Search } from 'lucide-react';
import { type ReactElement, useDeferredValue, useMemo } from 'react';
import { Link } from 'wouter';
import type { SearchHit } from '../../../common/lot.ts';
import { QUEUED, STAGES, stageName } from '../../../common/measure/index.ts';
import { counted } from '../../../common/words.ts';
import { Meter, Options } from '../../ui/index.ts';
import {
  api,
  changed,
  navigate,
  type OpenFolder,
  queryOf,
  useQueryParams,
  withQuery,
} from '../client/index.ts';
import { arrange, FILTERS, groupsOf, ORDERS, oneToASubject } from './arrange.ts';
import { Cards } from './Cards.tsx';
import { Matrix } from './Matrix.tsx';

const LAYOUTS = [
  { layout: '', label: 'Cards', Icon: LayoutGrid },
  { layout: 'tests', label: 'Test matrix', Icon: Grid3x3 },
];

type Choice = [id: string, words: string];

const STAGE_CHOICES: Choice[] = [
  ['', 'Any stage'],
  ...[QUEUED, ...STAGES.keys()].map((stage): Choice => [String(stage), stageName(stage)]),
];

/** The folder's lots, with the means to find one. What is chosen is in the URL, so Back returns to it. */
export function LotBrowser({ folder }: { folder: OpenFolder }): ReactElement {
  const query = useQueryParams();
  const [typed = '', show = '', stage = '', sort = '', layout = ''] = [
    'q',
    'show',
    'stage',
    'sort',
    'layout',
  ].map((name) => query.get(name) ?? '');
  const words = useDeferredValue(typed.trim());
  const found = useDeferredValue(useSearch(words, folder.version));
  const hits = useMemo(
    () => (words && found ? new Map(found.map((hit) => [hit.key, hit])) : null),
    [words, found],
  );
  const all = useMemo(() => groupsOf(folder.lots), [folder.lots]);
  const wanted = useMemo(() => {
    const passes = FILTERS[show]?.[1] ?? (() => true);
    return arrange(
      all,
      (lot) => (hits?.has(lot.key) ?? true) && passes(lot) && (stage === '' || lot.stage === Number(stage)),
      ORDERS[sort]?.[1] ?? (() => 0),
    );
  }, [all, hits, show, stage, sort]);
  const groups = useMemo(
    () => (layout === 'tests' ? wanted.map((group) => ({ ...group, siblings: [] })) : oneToASubject(wanted)),
    [wanted, layout],
  );
  const shown = groups.reduce((count, { siblings }) => count + 1 + siblings.length, 0);
  const total = counted(folder.lots.length, 'lot');
  return (
    <>
      <search className="finder">
        <label className="finder-words">
          <Search />
          <input
            type="search"
            dir="auto"
            aria-label="Search"
            placeholder="Titles, notes and critics' words"
            value={typed}
            onChange={({ target }) => choose('q', target.value)}
          />
        </label>
        <Chooser label="Show" name="show" value={show} choices={labelsOf(FILTERS)} />
        {(stage !== '' || folder.lots.some((lot) => lot.stage !== null)) && (
          <Chooser label="Stage" name="stage" value={stage} choices={STAGE_CHOICES} />
        )}
        <Chooser label="Order" name="sort" value={sort} choices={labelsOf(ORDERS)} />
        <p className="quiet figures" role="status">
          {shown === folder.lots.length ? total : `${shown.toLocaleString('en')} of ${total}`}
        </p>
        <div className="tabs">
          {LAYOUTS.map(({ label, Icon, ...each }) => (
            <button
              key={label}
              type="button"
              className="button plain"
              aria-pressed={each.layout === layout}
              onClick={() => choose('layout', each.layout)}
            >
              <Icon />
              {label}
            </button>
          ))}
        </div>
      </search>
      {folder.unread > 0 && (
        <Meter label="Reading lots…" share={folder.lots.length / (folder.lots.length + folder.unread)} />
      )}
      {groups.length === 0 && folder.unread === 0 && (
        <p className="quiet">
          No lot matches. <Link href={withQuery('/', { layout: layout || null })}>Show them all</Link>
        </p>
      )}
      {layout === 'tests' ? <Matrix groups={groups} /> : <Cards groups={groups} hits={hits} />}
    </>
  );
}

function useSearch(words: string, version: string): SearchHit[] | undefined {
  const { queryKey, queryFn } = queryOf(api.search, { query: { q: words } });
  return useQuery({
    queryKey: [...queryKey, version],
    queryFn,
    enabled: words !== '',
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  }).data;
}

interface ChooserProps {
  label: string;
  name: string;
  value: string;
  choices: Choice[];
}

function Chooser({ label, name, value, choices }: ChooserProps): ReactElement {
  return (
    <select
      aria-label={label}
      value={value || choices[0]?.[0]}
      onChange={({ target }) => choose(name, target.value)}
    >
      <Options choices={choices} />
    </select>
  );
}

function labelsOf(choices: Record<string, [string, unknown]>): Choice[] {
  return Object.entries(choices).map(([id, [label]]) => [id, label]);
}

function choose(name: string, value: string): void {
  navigate(changed({ [name]: value || null }), { replace: true });
}
