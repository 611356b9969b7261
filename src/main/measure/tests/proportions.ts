// M5: proportions hold.
import type { Bar } from '../../../common/formats/measurements.ts';
import { between, lengthOf, type Point, type Stroke } from '../../../common/geometry.ts';
import { figure, type Pose, type Segment } from '../../../common/measure/index.ts';
import { deviation, highest, mean } from '../../../common/statistics.ts';
import { type Finding, judged, notRun } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

export function proportions({ take, motion }: Specimen<'motion'>, bar: Bar): Finding {
  const { rig, poses, drawn } = motion;
  if (drawn.length < 2)
    return notRun('The points never move, so there is one pose and nothing to compare it with.');
  const segments = rig.segments.flatMap((segment) => {
    const lengths = poses.flatMap((pose, frame): Point[] => {
      const chains = chainsIn(pose, segment);
      return chains ? [[frame, mean(chains.map(lengthOf))]] : [];
    });
    const values = lengths.map(([, length]) => length);
    const usual = mean(values);
    return values.length > 1 && usual > 0
      ? { ...segment, lengths, usual, variation: (100 * deviation(values)) / usual }
      : [];
  });
  const worst = highest(segments, ({ variation }) => variation);
  if (!worst) return notRun('No two points are joined into a part of the body. Mark the joints.', 'points');

  const points = worst.lengths.map(([frame, length]): Point => [frame, 100 * (length / worst.usual - 1)]);
  const [frame, off] = highest(points, ([, each]) => Math.abs(each)) as Point;
  const { max = 0 } = bar;
  return {
    ...judged(worst.variation, bar),
    summary:
      `The part that varies most is "${worst.name}", by ${figure(worst.variation)}%. ` +
      `On frame ${take.firstNumber + frame} it is ${figure(Math.abs(off))}% ${off < 0 ? 'shorter' : 'longer'} than usual.`,
    warnings: motion.warnings,
    worst_frame: frame,
    details: {
      basis: segments
        .map(({ name }) => name)
        .sort()
        .join(', '),
      segments: Object.fromEntries(segments.map(({ name, variation }) => [name, variation])),
    },
    plot: { label: `Length of "${worst.name}" against its mean, %`, bar: { min: -max, max }, points },
    overlay: [
      {
        label: `As drawn: ${worst.name}`,
        tone: 'fault',
        shape: 'ticks',
        frame,
        strokes: chainsIn(poses[frame] as Pose, worst) ?? [],
      },
      {
        label: 'At its usual length',
        tone: 'take',
        shape: 'dots',
        frame,
        strokes: usualEnds(poses[frame] as Pose, worst, off),
      },
    ],
  };
}

/** Null where any of its points is hidden. */
function chainsIn(pose: Pose, { chains }: Segment): Stroke[] | null {
  const found = chains.map((chain) => chain.map((name) => pose[name]));
  return found.flat().includes(undefined) ? null : (found as Stroke[]);
}

function usualEnds(pose: Pose, segment: Segment, off: number): Stroke[] {
  const share = 1 / Math.max(0.1, 1 + off / 100);
  return (chainsIn(pose, segment) ?? []).map((chain) => [
    between(chain[0] as Point, chain.at(-1) as Point, share),
  ]);
}
