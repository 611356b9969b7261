// Reads JSON as Python does, where `5` and `5.0` are different things and integers have no limit (L4).
import { Refusal } from '../../common/refusal.ts';
import { refuseDeepNesting } from '../system/json.ts';
import { canonicalJson, pythonFloat, type SpelledNumber } from './canonical.ts';

/** An entry nests five deep. */
export const MAX_NESTING = 32;

/** Like `JSON.parse`, but gives a `SpelledNumber` wherever a plain one would be written back otherwise. */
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
    throw error instanceof SyntaxError ? new Refusal(`${what} is not valid JSON: ${error.message}.`) : error;
  }
}
