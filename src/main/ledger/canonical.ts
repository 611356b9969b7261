// JSON as Python writes it with sorted keys and no spaces (L3, L4). Entries are hashed in this form.

/** A number whose spelling JavaScript would lose, such as `5.0` or an integer past 2^53. */
export interface SpelledNumber {
  readonly rawJSON: string;
}

/** A plain number is an integer where it can be one; a `SpelledNumber` is written as it is spelled. */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? String(value) : pythonFloat(value);
  if (typeof value !== 'object' || value === null) return asciiOnly(JSON.stringify(value));
  if (JSON.isRawJSON(value)) return value.rawJSON;
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .sort(([a], [b]) => byCodePoint(a, b))
    .map(([key, field]) => `${canonicalJson(key)}:${canonicalJson(field)}`);
  return `{${fields.join(',')}}`;
}

/** Python's `repr`: JavaScript's digits, but with other thresholds for an exponent, and two digits in it. */
export function pythonFloat(value: number): string {
  if (!Number.isFinite(value)) throw new RangeError(`JSON cannot hold ${value}.`);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size >= 1e-4 && size < 1e16) return Number.isInteger(value) ? `${value}.0` : String(value);
  const spelling = value.toExponential();
  return spelling.at(-3) === 'e' ? `${spelling.slice(0, -1)}0${spelling.at(-1)}` : spelling;
}

/** Escapes what `JSON.stringify` leaves raw and Python does not. */
export function asciiOnly(json: string): string {
  return json.replace(/[\x7f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** JavaScript's own order is by UTF-16 unit, which puts astral characters before U+E000. */
function byCodePoint(a: string, b: string): number {
  for (let at = 0; at < a.length || at < b.length; at++) {
    const difference = (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
    if (difference !== 0) return difference;
  }
  return 0;
}
