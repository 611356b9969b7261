import { counted, listed } from '../../common/words.ts';

const SHOWN = 5;

/** "a, b, c, d, e and 7 others". */
export function firstFew(items: string[]): string {
  const rest = items.length > SHOWN ? [counted(items.length - SHOWN, 'other')] : [];
  return listed([...items.slice(0, SHOWN), ...rest]);
}
