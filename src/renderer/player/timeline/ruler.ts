const LABEL_WIDTH = 56;

/** The frames to number on a ruler `width` pixels long: round numbers, where each begins, as many as have room. */
export function rulerFrames(numbers: number[], width: number): number[] {
  if (width < LABEL_WIDTH) return [];
  const least = Math.max(1, (numbers.length * LABEL_WIDTH) / width);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((multiple) => multiple * decade >= least) ?? 10);
  const marks: number[] = [];
  for (const [frame, number] of numbers.entries()) {
    const hasRoom = frame - (marks.at(-1) ?? -least) >= least && frame <= numbers.length - least / 2;
    if (hasRoom && number % step === 0 && number !== numbers[frame - 1]) marks.push(frame);
  }
  return marks;
}
