// Each critic had their own A and B, so words that speak of them mean nothing without a key.
import type { Side } from '../formats/seal.ts';

export function speaksOfSides(text: string): boolean {
  return /\b(A|B|b)\b/.test(text);
}

/** `newSide` is the label that the new take had for this critic, or null where it was shown alone. */
export function withSideKey(typed: string | undefined, newSide: Side | null): string {
  const text = typed?.trim() ?? '';
  return newSide && speaksOfSides(text) ? `${text} [${newSide} was the new take]` : text;
}

export function withoutSideKeys(text: string): string {
  return text.replaceAll(/ \[[AB] was the new take\]/g, '');
}
