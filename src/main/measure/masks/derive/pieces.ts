import { eachRun } from '../silhouette.ts';
import type { Silhouette } from '../types.ts';

export interface Piece {
  runs: Silhouette;
  area: number;
}

interface Run {
  y: number;
  left: number;
  right: number;
  joinedTo?: Run;
}

/** The parts that do not touch each other. The runs must be in reading order. */
export function piecesOf(silhouette: Silhouette): Piece[] {
  const runs: Run[] = [];
  let above = 0;
  eachRun(silhouette, (y, left, right) => {
    const run = { y, left, right };
    const isPassed = (other?: Run): boolean =>
      !!other && (other.y < y - 1 || (other.y < y && other.right <= left));
    while (isPassed(runs[above])) above++;
    for (
      let index = above, other = runs[index];
      other && other.y < y && other.left < right;
      other = runs[++index]
    ) {
      const root = rootOf(other);
      if (root !== run) root.joinedTo = run;
    }
    runs.push(run);
  });
  return [...Map.groupBy(runs, rootOf).values()].map((group) => ({
    runs: group.flatMap(({ y, left, right }) => [y, left, right]),
    area: group.reduce((area, { left, right }) => area + right - left, 0),
  }));
}

/** Halves the way to it in passing. */
function rootOf(run: Run): Run {
  let root = run;
  while (root.joinedTo) {
    root.joinedTo = root.joinedTo.joinedTo ?? root.joinedTo;
    root = root.joinedTo;
  }
  return root;
}
