// What the page keeps through a reload. Browsers may refuse storage to a saved file, or run out of it, and then
// the tab's own history entry holds the value.

export function recall<Value>(key: string): Value | null {
  return history.state?.[key] ?? JSON.parse(attempt(() => localStorage.getItem(key)) ?? 'null');
}

export function remember(key: string, value: unknown): void {
  const isStored = attempt(() => localStorage.setItem(key, JSON.stringify(value))) !== null;
  holdInTab(key, isStored ? undefined : value);
}

export function forget(key: string): void {
  attempt(() => localStorage.removeItem(key));
  holdInTab(key, undefined);
}

export function forgetAll(prefix: string): void {
  for (const key of attempt(() => Object.keys(localStorage)) ?? []) if (key.startsWith(prefix)) forget(key);
}

/** Whether the value will still be there after this tab is closed. */
export function outlastsTab(key: string, value: unknown): boolean {
  return attempt(() => localStorage.getItem(key)) === JSON.stringify(value);
}

function holdInTab(key: string, value: unknown): void {
  if (history.state?.[key] !== value)
    attempt(() => history.replaceState({ ...history.state, [key]: value }, ''));
}

function attempt<Result>(use: () => Result): Result | null {
  try {
    return use();
  } catch {
    return null;
  }
}
