// Summaries of a list of numbers. Each but the sum is NaN for an empty list.

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Of the population, not of a sample. */
export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

/** Between two values it interpolates, as NumPy does. */
export function percentile(values: readonly number[], percent: number): number {
  const sorted = Float64Array.from(values).sort();
  const place = ((sorted.length - 1) * percent) / 100;
  const [low = NaN, high = NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return low + (high - low) * (place % 1);
}

export function median(values: readonly number[]): number {
  return percentile(values, 50);
}

/** The first item with the highest score. */
export function highest<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: { item: T; score: number } | undefined;
  for (const item of items) {
    const own = score(item);
    if (!best || own > best.score) best = { item, score: own };
  }
  return best?.item;
}

export function lowest<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  return highest(items, (item) => -score(item));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The highest less the lowest. */
export function range(values: readonly number[]): number {
  return percentile(values, 100) - percentile(values, 0);
}
