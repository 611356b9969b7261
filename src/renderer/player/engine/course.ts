// Where the playhead goes next.

/** Both ends are included. */
export interface Range {
  first: number;
  last: number;
}

export type Direction = 1 | -1;
export type Repeat = 'loop' | 'ping-pong' | 'once';

/** A run of frames in one direction. Playback is one pass after another. */
export interface Pass {
  from: number;
  direction: Direction;
  length: number;
}

export function contains({ first, last }: Range, frame: number): boolean {
  return frame >= first && frame <= last;
}

export function wrap(frame: number, { first, last }: Range): number {
  const length = last - first + 1;
  return first + ((((frame - first) % length) + length) % length);
}

export function frameOf({ from, direction }: Pass, index: number): number {
  return from + index * direction;
}

/** Plays on from `frame`, or from the start when there is nothing left to play. */
export function firstPass(frame: number, direction: Direction, range: Range): Pass {
  const [start, end] = direction === 1 ? [range.first, range.last] : [range.last, range.first];
  const from = contains(range, frame) && frame !== end ? frame : start;
  return { from, direction, length: Math.abs(end - from) + 1 };
}

export function nextPass(pass: Pass, range: Range, repeat: Repeat): Pass | undefined {
  if (repeat === 'once') return undefined;
  const end = frameOf(pass, pass.length - 1);
  if (repeat === 'loop' || range.first === range.last) return firstPass(end, pass.direction, range);
  // The frame at the turn is shown once, or it would read as a hold.
  return {
    from: end - pass.direction,
    direction: -pass.direction as Direction,
    length: range.last - range.first,
  };
}

/** The first `count` frames that playback will reach, from `index` in this pass. */
export function upcoming(pass: Pass, index: number, count: number, after: Pass | undefined): number[] {
  return Array.from({ length: count }, (_, ahead) => index + ahead).flatMap((at) => {
    if (at < pass.length) return frameOf(pass, at);
    return after && at - pass.length < after.length ? frameOf(after, at - pass.length) : [];
  });
}

/** The key on screen at `frame` when inbetweens are left out. Before any key, the opening drawing holds. */
export function heldKey(keys: number[], frame: number): number {
  return keys.findLast((key) => key <= frame) ?? 0;
}

export function neighbourKey(keys: number[], frame: number, direction: Direction): number | undefined {
  return direction === 1 ? keys.find((key) => key > frame) : keys.findLast((key) => key < frame);
}
