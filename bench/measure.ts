export async function seconds(task) {
  const start = performance.now();
  await task();
  return (performance.now() - start) / 1000;
}

/** The best time of each contender, run in turns so that a busy spell slows them all alike. */
export async function bestOf(rounds, contenders) {
  const best = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, task] of Object.entries(contenders)) {
      best[name] = Math.min(best[name] ?? Infinity, await seconds(task));
    }
  }
  return best;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Prints a figure, and whether it meets its target where it has one. */
export function report(name, value, unit, { atLeast, atMost, detail = '' } = {}) {
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const bound = atLeast === undefined ? atMost !== undefined && `≤ ${atMost}` : `≥ ${atLeast}`;
  const target = bound ? `${met ? 'meets' : 'MISSES'} ${bound}` : '';
  console.log(
    `  ${name.padEnd(58)} ${`${value.toFixed(2)} ${unit}`.padStart(11)}  ${target.padEnd(13)} ${detail}`,
  );
}
