import type { Side } from './formats/seal.ts';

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

export function describeOrigin({ take, shown_as, critics }: ChecklistItem): string {
  return `${critics > 1 ? `${critics} critics, of` : 'Of'} "${take}"${shown_as ? `, shown as ${shown_as}` : ''}`;
}
