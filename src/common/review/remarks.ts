// Critics' typed remarks: the checklist that they make, and the key to their A and B.
import type { Side } from '../formats/seal.ts';

/** Something that critics said of an earlier take, to check a later one against. */
export interface ChecklistItem {
  id: string;
  kind: 'gap' | 'protect';
  text: string;
  repair: string | null;
  /** The take that it was said of. */
  take: string;
  /** What the critic knew that take as, since their words may say "A". Null where it was shown alone. */
  shown_as: Side | null;
  /** How many critics said just this. */
  critics: number;
  ticked: boolean;
}

export interface Checklist {
  take: string;
  items: ChecklistItem[];
}

export const CHECKLIST_HEADINGS = { gap: 'Gaps to close', protect: 'Must not be lost' };

/** The label that the take had, where the remark's sense depends on it. */
export function sideThatMatters(item: Pick<ChecklistItem, 'text' | 'repair' | 'shown_as'>): Side | null {
  return speaksOfSides(`${item.text} ${item.repair ?? ''}`) ? item.shown_as : null;
}

export function describeOrigin(item: ChecklistItem): string {
  const { take, critics } = item;
  const side = sideThatMatters(item);
  const key = side && `"${take}" was ${side}, and the older take ${side === 'A' ? 'B' : 'A'}`;
  if (critics === 1) return key ?? `Of "${take}"`;
  return key ? `${critics} critics; ${key}` : `${critics} critics, of "${take}"`;
}

/** A small "a" is a side only where it cannot be the article. */
const SIDE_WORDS = [
  /\b(A|B|b)\b/,
  /\ba('s\b|’s\b|\s*([.,:;!?)]|$)|\s(is|has|was|does|looks|feels|reads|seems|needs|the|it)\b)/,
  /\b(left|right|top|bottom|first|second)(-hand)? (one|take|version)\b/i,
];

/** Each critic had their own A and B, so words that speak of them mean nothing without a key. */
function speaksOfSides(text: string): boolean {
  return SIDE_WORDS.some((words) => words.test(text));
}

/** `newSide` is the label that the new take had for this critic, or null where it was shown alone. */
export function withSideKey(typed: string | null | undefined, newSide: Side | null): string {
  const text = typed?.trim() ?? '';
  return newSide && speaksOfSides(text) ? `${text} [${newSide} was the new take]` : text;
}

export function withoutSideKeys(text: string): string {
  return text.replaceAll(/ \[[AB] was the new take\]/g, '');
}
