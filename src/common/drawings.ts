export interface HeldDrawing {
  /** Its first frame in the take, and the frames that it has there. */
  start: number;
  length: number;
  /** The frames that it is given now. With none it is dropped. */
  hold: number;
}

/** A drawing lasts from its first frame to the next one's. */
export function drawingsOf(starts: number[], frames: number): HeldDrawing[] {
  return starts.map((start, index) => {
    const length = (starts[index + 1] ?? frames) - start;
    return { start, length, hold: length };
  });
}

/** The take's frame for each new frame. A drawing keeps its own frames as far as they go, so an untouched one is exact. */
export function timingOf(drawings: HeldDrawing[]): number[] {
  return drawings.flatMap(({ start, length, hold }) =>
    Array.from({ length: hold }, (_, step) => start + Math.min(step, length - 1)),
  );
}

export interface ExposureRow {
  /** An index into the drawings. */
  drawing: number;
  /** The row on which that drawing starts. */
  top: number;
  /** The take's frame that is shown. */
  frame: number;
}

export function exposureRows(drawings: HeldDrawing[]): ExposureRow[] {
  const timing = timingOf(drawings);
  const rows: ExposureRow[] = [];
  for (const [drawing, { hold }] of drawings.entries()) {
    const top = rows.length;
    for (let step = 0; step < hold; step++) rows.push({ drawing, top, frame: timing[top + step] as number });
  }
  return rows;
}
