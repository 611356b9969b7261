// A critic's marking: the tool and the mark in hand. The marks themselves are in the draft.
import { type RefObject, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Brief } from '../../../common/api.ts';
import type { PenColour } from '../../../common/formats/verdict.ts';
import type { Stroke } from '../../../common/geometry.ts';
import type { Gesture } from '../../../common/review/critic-marks.ts';
import type { PlayerControls } from '../../player/Player.tsx';
import type { ReviewProps } from '../useSending.ts';
import { LABELS, LONE_LABELS } from '../WatchGate.tsx';
import { addLine, addPin, type Spot } from './edits.ts';

export type MarkTool = 'pin' | PenColour;

export interface Marker {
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
  draw: (spot: Spot, stroke: Stroke, how: { byTouch: boolean }) => void;
  /** Changes the mark in hand, or removes it. */
  change: (change: Partial<Gesture> | null) => void;
  refusal: string | null;
  noteField: RefObject<HTMLInputElement | null>;
}

export function useMarker(
  { brief: { strip, frame_numbers: numbers }, draft: { marks = [] }, onChange }: ReviewProps,
  controls: PlayerControls,
): Marker {
  const [tool, setTool] = useState<MarkTool | null>(null);
  const [chosen, setChosen] = useState<number | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const noteField = useRef<HTMLInputElement>(null);

  const draw: Marker['draw'] = (spot, points, { byTouch }) => {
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
  const change: Marker['change'] = (change) => {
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
