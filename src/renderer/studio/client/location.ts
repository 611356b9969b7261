// Where the studio is. All of it is in the fragment, query too, since the page's own path holds the token.
import { useSyncExternalStore } from 'react';

type Query = Record<string, string | number | null | undefined>;

const here = (): [path: string, query: string] => {
  const [path = '', query = ''] = location.hash.slice(1).split('?');
  return [path || '/', query];
};

export function navigate(to: string, { replace = false }: { replace?: boolean } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', `#${to}`);
  dispatchEvent(new Event('hashchange'));
}

/** The router's view of it. */
export function usePath(): [string, typeof navigate] {
  return [useSyncExternalStore(subscribe, () => here()[0]), navigate];
}

export function useQueryParams(): URLSearchParams {
  return new URLSearchParams(useSyncExternalStore(subscribe, () => here()[1]));
}

/** A path with a query, from which empty values are left out. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** This place, with part of its query changed. */
export function changed(query: Query): string {
  const [path, current] = here();
  return withQuery(path, { ...Object.fromEntries(new URLSearchParams(current)), ...query });
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}
