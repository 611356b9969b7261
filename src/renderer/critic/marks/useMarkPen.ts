// A critic's marking: the tool and the mark in hand. The marks themselves are in the draft.
import { type RefObject, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { PenColour, SketchLine } from '../../../common/formats/verdict.ts';
import { distance, type Point, type Stroke } from '../../../common/geometry.ts';
import {
  type Brief,
  type Gesture,
  linesIn,
  MAX_LINES,
  MAX_MARKS,
  thinLine,
  thinToFit,
} from '../../../common/review/index.ts';
import type { PlayerControls } from '../../player/index.ts';
import type { ReviewProps } from '../useSending.ts';
import { LABELS, LONE_LABELS } from '../WatchGate.tsx';

type MarkTool = 'pin' | PenColour;

export interface MarkPen {
  controls: PlayerControls;
  strip: Brief['strip'];
  numbers: Brief['frame_numbers'];
  labels: typeof LABELS;
  marks: Gesture[];
  /** Null while the tray is shut, and the pictures scroll and zoom as ever. */
  tool: MarkTool | null;
  setTool: (tool: MarkTool | null) => void;
  chosen: number | null;
  /** Takes a mark in hand, and goes to its picture and frame. */
  revisit: (index: number) => void;
  draw: (spot: MarkSpot, stroke: Stroke, how: { byTouch: boolean }) => void;
  /** Changes the mark in hand, or removes it. */
  change: (change: Partial<Gesture> | null) => void;
  refusal: string | null;
  noteField: RefObject<HTMLInputElement | null>;
}

type MarkSpot = Pick<Gesture, 'picture' | 'frame'>;
type Edit = { marks: Gesture[]; chosen: number } | { refusal: string };

const MAX_LINES_IN_SKETCH = 500;
/** A tap this near a pin, as a share of the picture, takes that pin up again. */
const SAME_PLACE = 0.03;

export function useMarkPen(
  { brief: { strip, frame_numbers: numbers }, draft: { marks = [] }, onChange }: ReviewProps,
  controls: PlayerControls,
): MarkPen {
  const [tool, setTool] = useState<MarkTool | null>(null);
  const [chosen, setChosen] = useState<number | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const noteField = useRef<HTMLInputElement>(null);

  const draw: MarkPen['draw'] = (spot, points, { byTouch }) => {
    if (!tool) return;
    const edit =
      tool === 'pin' ? addPin(marks, spot, points) : addLine(marks, spot, { colour: tool, points });
    if ('refusal' in edit) return setRefusal(edit.refusal);
    flushSync(() => {
      onChange({ marks: edit.marks });
      setChosen(edit.chosen);
    });
    // A phone's keyboard would cover the picture.
    if (tool === 'pin' && !byTouch) noteField.current?.focus();
  };
  const change: MarkPen['change'] = (change) => {
    onChange({
      marks: marks.flatMap((mark, index) => (index !== chosen ? mark : change ? { ...mark, ...change } : [])),
    });
    if (!change) setChosen(null);
    setRefusal(null);
  };
  const revisit = (index: number): void => {
    const { picture, frame } = marks[index] as Gesture;
    setChosen(index);
    controls.playback.seek(frame);
    controls.view.set({ role: picture });
  };
  const labels = strip.panels.length > 1 ? LABELS : LONE_LABELS;
  return {
    controls,
    strip,
    numbers,
    labels,
    marks,
    tool,
    setTool,
    chosen,
    revisit,
    draw,
    change,
    refusal,
    noteField,
  };
}

/** How a critic's list of marks changes. Each edit gives the new list, and the mark that is then in hand. */
export function isOn(mark: Gesture, { picture, frame }: MarkSpot): boolean {
  return mark.picture === picture && frame >= mark.frame && frame <= (mark.last_frame ?? mark.frame);
}

function addPin(marks: Gesture[], spot: MarkSpot, stroke: Stroke): Edit {
  const [at, to] = [stroke[0], stroke.at(-1)] as [Point, Point];
  if (distance(at, to) > 0) return add(marks, { action: 'drag', ...spot, at, to });
  const chosen = marks.findIndex((mark) => isOn(mark, spot) && mark.at && distance(mark.at, at) < SAME_PLACE);
  return chosen >= 0 ? { marks, chosen } : add(marks, { action: 'tap', ...spot, at });
}

/** A line joins the sketch that is already on its frame. */
export function addLine(marks: Gesture[], spot: MarkSpot, drawn: SketchLine): Edit {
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
