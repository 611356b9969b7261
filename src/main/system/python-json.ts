// JSON as Python reads it, and writes it with sorted keys and no spaces (L3, L4). Entries are hashed in this form.

import { Refusal } from '../../common/refusal.ts';
import { notJson, refuseDeepNesting } from './json.ts';

/** A number whose spelling JavaScript would lose, such as `5.0` or an integer past 2^53. */
interface SpelledNumber {
  readonly rawJSON: string;
}

/** An entry nests five deep. */
export const MAX_NESTING = 32;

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

/**
 * Reads JSON as Python does, where `5` and `5.0` are different things and integers have no limit (L4). Like
 * `JSON.parse`, but gives a `SpelledNumber` wherever a plain one would be written back otherwise.
 */
export function parseExact(text: string, what: string): unknown {
  refuseDeepNesting(text, what, MAX_NESTING);
  return parse(text, what, (_key, value, context) => {
    if (typeof value !== 'number' || !context) return value;
    if (!Number.isFinite(value)) throw new Refusal(`${what} holds a number past the limit of 1.8e308.`);
    const spelling = canonicalNumber(context.source);
    return spelling === canonicalJson(value) ? value : JSON.rawJSON(spelling);
  });
}

/** How Python writes back the JSON number `source`. */
function canonicalNumber(source: string): string {
  if (isFloat(source)) return pythonFloat(Number(source));
  return source === '-0' ? '0' : source;
}

/** A value that compares without rounding. */
export function exactValue(number: number | SpelledNumber): number | bigint {
  if (typeof number === 'number') return number;
  return isFloat(number.rawJSON) ? Number(number.rawJSON) : BigInt(number.rawJSON);
}

function isFloat(source: string): boolean {
  return /[.eE]/.test(source);
}

function parse(
  text: string,
  what: string,
  revive: (key: string, value: unknown, context?: { source: string }) => unknown,
): unknown {
  try {
    return JSON.parse(text, revive);
  } catch (error) {
    throw error instanceof SyntaxError ? notJson(what, error) : error;
  }
}
