import { readFile, stat } from 'node:fs/promises';
import { Refusal } from '../../common/refusal.ts';
import type { Check } from './schema.ts';

export const MAX_JSON_BYTES = 64 * 2 ** 20;
const MAX_NESTING = 64;

/** Text of UTF-8 bytes, without any byte-order mark. Other encodings are refused, never guessed. */
export function decodeText(bytes: Uint8Array, what: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${what} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}

export function parseJson<T>(bytes: Uint8Array, what: string, check: Check<T>): T {
  const text = decodeText(bytes, what);
  refuseDeepNesting(text, what);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw notJson(what, error as SyntaxError);
  }
  return check(value, what);
}

export function notJson(what: string, { message }: SyntaxError): Refusal {
  const line = /\(line (\d+) /.exec(message)?.[1];
  const place = Number(line) > 1 ? `: it stops making sense on line ${line}` : '';
  return new Refusal(`${what} is damaged, or is another kind of file${place}.`, {
    inTerminal: `It is not valid JSON: ${message.replace(/\s+/g, ' ')}.`,
  });
}

/** Goes by the text, since parsing millions of brackets takes gigabytes before any check can refuse them. */
export function refuseDeepNesting(text: string, what: string, limit: number = MAX_NESTING): void {
  let [depth, isQuoted] = [0, false];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') isQuoted = !isQuoted;
    else if (isQuoted) at += Number(sign === '\\');
    else if (sign === ']' || sign === '}') depth--;
    else if ((sign === '[' || sign === '{') && ++depth > limit)
      throw new Refusal(`${what} is nested deeper than the limit of ${limit} levels.`);
  }
}

export async function readJson<T>(path: string, check: Check<T>): Promise<T> {
  return parseJson(await readSmallFile(path), path, check);
}

/** The bytes of a file that is small enough to hold in memory. */
export async function readSmallFile(path: string): Promise<Buffer> {
  const stats = await stat(path);
  if (stats.isDirectory()) throw new Refusal(`${path} is a folder, where a file is needed.`);
  if (stats.size > MAX_JSON_BYTES) {
    throw new Refusal(`${path} is larger than the limit of ${MAX_JSON_BYTES / 2 ** 20} MB for a record.`);
  }
  return readFile(path);
}

/** How Sweatbox lays out its own JSON files. */
export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
