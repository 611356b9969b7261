// Made on first use: loading a locale takes as long as all the rest of --help.
let list: Intl.ListFormat | undefined;
let collator: Intl.Collator | undefined;

/** "1 frame", "3 frames". */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? singular : plural}`;
}

/** 0.254 as "25%". */
export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** "a, b and c". */
export function listed(items: Iterable<string>): string {
  list ??= new Intl.ListFormat('en-GB');
  return list.format(items);
}

/** Puts "v2" before "v10". */
export function inNaturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b);
}

/** "a, b, c, d, e and 7 others". */
export function firstFew(items: string[], shown: number = 5): string {
  const rest = items.length > shown ? [counted(items.length - shown, 'other')] : [];
  return listed([...items.slice(0, shown), ...rest]);
}
