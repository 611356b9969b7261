const LABEL_WIDTH = 56;

/** The frames to number on a ruler `width` pixels long: round numbers, as many as have room. */
export function rulerFrames(frames: number, firstNumber: number, width: number): number[] {
  if (width < LABEL_WIDTH) return [];
  const least = Math.max(1, (frames * LABEL_WIDTH) / width);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((multiple) => multiple * decade >= least) ?? 10);
  const marks = [];
  for (
    let frame = Math.ceil(firstNumber / step) * step - firstNumber;
    frame <= frames - least / 2;
    frame += step
  ) {
    marks.push(frame);
  }
  return marks;
}
