// How a critic's list of marks changes. Each edit gives the new list, and the mark that is then in hand.

import type { SketchLine } from '../../../common/formats/verdict.ts';
import { distance, type Point, type Stroke } from '../../../common/geometry.ts';
import type { Gesture } from '../../../common/review/critic-marks.ts';
import { linesIn, MAX_LINES, MAX_MARKS, thinLine, thinToFit } from '../../../common/review/mark-limits.ts';

export type Spot = Pick<Gesture, 'picture' | 'frame'>;
export type Edit = { marks: Gesture[]; chosen: number } | { refusal: string };

const MAX_LINES_IN_SKETCH = 500;
/** A tap this near a pin, as a share of the picture, takes that pin up again. */
const SAME_PLACE = 0.03;

export function isOn(mark: Gesture, { picture, frame }: Spot): boolean {
  return mark.picture === picture && frame >= mark.frame && frame <= (mark.last_frame ?? mark.frame);
}

export function addPin(marks: Gesture[], spot: Spot, stroke: Stroke): Edit {
  const [at, to] = [stroke[0], stroke.at(-1)] as [Point, Point];
  if (distance(at, to) > 0) return add(marks, { action: 'drag', ...spot, at, to });
  const chosen = marks.findIndex((mark) => isOn(mark, spot) && mark.at && distance(mark.at, at) < SAME_PLACE);
  return chosen >= 0 ? { marks, chosen } : add(marks, { action: 'tap', ...spot, at });
}

/** A line joins the sketch that is already on its frame. */
export function addLine(marks: Gesture[], spot: Spot, drawn: SketchLine): Edit {
  if (linesIn(marks).length >= MAX_LINES)
    return { refusal: `A verdict holds ${MAX_LINES} lines at most. Remove a sketch to draw more.` };
  const line = thinLine(drawn);
  const chosen = marks.findLastIndex((mark) => isOn(mark, spot) && mark.sketch);
  const { sketch, ...mark } = marks[chosen] ?? { sketch: undefined };
  if (!sketch || sketch.length >= MAX_LINES_IN_SKETCH)
    return add(marks, { action: 'sketch', ...spot, sketch: [line] });
  return {
    marks: thinToFit(marks.with(chosen, { ...(mark as Gesture), sketch: [...sketch, line] })),
    chosen,
  };
}

/** Moves the start of a sketch's range back to an earlier frame, or its end to any other. */
export function reaching({ frame: first, last_frame = first }: Gesture, frame: number): Partial<Gesture> {
  return frame < first ? { frame, last_frame } : { last_frame: frame };
}

function add(marks: Gesture[], mark: Gesture): Edit {
  if (marks.length < MAX_MARKS) return { marks: thinToFit([...marks, mark]), chosen: marks.length };
  return { refusal: `A verdict holds ${MAX_MARKS} marks at most. Remove one to make another.` };
}
