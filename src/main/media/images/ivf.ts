import type { Input } from '../ffmpeg/run.ts';

/** One picture's bytes, in one piece or several. */
type Packet = Buffer | Buffer[];

/**
 * Pictures go down a pipe in IVF, the simplest container that ffmpeg reads. It never sees their names, so
 * none can be taken for a pattern, and gaps, signs and padding are no concern of its.
 */
export function ivfInput(pictures: Iterable<Packet> | AsyncIterable<Packet>, decoder: string): Input {
  return { options: ['-f', 'ivf', '-probesize', '32', '-c:v', decoder], from: inIvf(pictures) };
}

async function* inIvf(pictures: Iterable<Packet> | AsyncIterable<Packet>): AsyncGenerator<Buffer> {
  const header = Buffer.alloc(32);
  header.write('DKIF');
  header.writeUInt16LE(header.length, 6);
  // Under any other code, ffmpeg 5 adds each PNG to the one before, as if it were a difference.
  header.write('MPNG', 8);
  // One frame a second, so that a picture's time is its index.
  header.writeUInt32LE(1, 16);
  header.writeUInt32LE(1, 20);
  yield header;
  let index = 0;
  for await (const picture of pictures) {
    const pieces = [picture].flat();
    const frame = Buffer.alloc(12);
    frame.writeUInt32LE(pieces.reduce((total, { length }) => total + length, 0));
    frame.writeUInt32LE(index++, 4);
    yield* [frame, ...pieces];
  }
}
