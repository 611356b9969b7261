import type { Grey } from '../../media/pictures/grey.ts';

const TONES = 3;
/** How far paper or a flat colour strays from its tone, in shades. */
const GRAIN = 5;

/** The share of a picture that is in its three commonest tones. Paper and flat colour make that most of a drawing. */
export function flatShare({ data }: Grey): number {
  const counts = new Uint32Array(256);
  for (const shade of data) counts[shade] = (counts[shade] as number) + 1;
  const near = (tone: number): Uint32Array => counts.subarray(Math.max(0, tone - GRAIN), tone + GRAIN + 1);
  let flat = 0;
  for (let tone = 0; tone < TONES; tone++) {
    const totals = counts.map((_, shade) => near(shade).reduce((total, count) => total + count));
    const most = Math.max(...totals);
    flat += most;
    near(totals.indexOf(most)).fill(0);
  }
  return flat / data.length;
}
