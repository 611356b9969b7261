const LIST = new Intl.ListFormat('en-GB');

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
  return LIST.format(items);
}

/** Puts "v2" before "v10". */
export const inNaturalOrder: (a: string, b: string) => number = new Intl.Collator('en', { numeric: true })
  .compare;
