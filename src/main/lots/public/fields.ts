// Reading records that each script wrote in its own way.

/** The value at a dotted path, or undefined. */
export function field(record: unknown, path: string): unknown {
  return path
    .split('.')
    .reduce((value, key) => (value instanceof Object ? Reflect.get(value, key) : undefined), record);
}

/** The first of the paths that holds words. Some scripts wrote "null" for none. */
export function textAt(record: unknown, ...paths: string[]): string | null {
  return paths.map((path) => fieldText(field(record, path))).find((text) => text !== null) ?? null;
}

export function fieldText(value: unknown): string | null {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  return text === '' || text === 'null' ? null : text;
}

export function listAt(record: unknown, path: string): unknown[] {
  const value = field(record, path);
  return Array.isArray(value) ? value : [];
}

/** NaN for anything but a number or its digits. */
export function asNumber(value: unknown): number {
  return Number(fieldText(value) ?? Number.NaN);
}

/** From `[start, end]` or `{start, end}`. */
export function asInterval(value: unknown): { start: number; end: number } | null {
  const ends = Array.isArray(value) ? value : [field(value, 'start'), field(value, 'end')];
  const [start, end] = [asNumber(ends[0]), asNumber(ends[1])];
  return start >= 0 && end > start && Number.isFinite(end) ? { start, end } : null;
}
