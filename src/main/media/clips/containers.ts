// What a movie's own bytes say that ffmpeg does not.
import { type FileHandle, open } from 'node:fs/promises';

export interface ContainerBox {
  type: string;
  start: number;
  end: number;
}

const UNKNOWN_LENGTH = 0xffffffff;
const STREAMED_LENGTH = 0x7f000000;

/** The MP4 boxes between two offsets. In a file that is cut short, the last ends past `end`. */
export async function boxesIn(file: FileHandle, start: number, end: number): Promise<ContainerBox[]> {
  const boxes: ContainerBox[] = [];
  for (let at = start; at < end; ) {
    const header = await bytesAt(file, at, 16);
    const length = header.readUInt32BE() === 1 ? Number(header.readBigUInt64BE(8)) : header.readUInt32BE();
    if (length < 8) break;
    boxes.push({ type: header.toString('latin1', 4, 8), start: at, end: at + length });
    at += length;
  }
  return boxes;
}

/** ffmpeg says nothing when a file of these kinds is cut between two pictures or samples. */
export async function endsEarly(path: string, container: string): Promise<boolean> {
  await using file = await open(path);
  const { size } = await file.stat();
  if (container === 'avi') {
    const length = (await bytesAt(file, 4, 4)).readUInt32LE();
    return length !== UNKNOWN_LENGTH && length > size;
  }
  if (container === 'wav' || container === 'aiff') {
    const header = await bytesAt(file, 0, 8);
    const length =
      header.toString('latin1', 0, 4) === 'RIFF' ? header.readUInt32LE(4) : header.readUInt32BE(4);
    // A recorder that writes to a pipe cannot go back for the length, and puts in a huge one.
    return length < STREAMED_LENGTH && length > size;
  }
  // Phones append data of their own that is no box, so only the pictures' box is held to its length.
  const boxes = container === 'mov' ? await boxesIn(file, 0, size) : [];
  return boxes.some(({ type, end }) => type === 'mdat' && end > size);
}

export async function isPlaylist(path: string): Promise<boolean> {
  await using file = await open(path);
  return /ffconcat version|#EXTM3U|<MPD|^file /m.test(String(await bytesAt(file, 0, 256)));
}

/** Zeros stand for any bytes past the end. */
export async function bytesAt(file: FileHandle, at: number, length: number): Promise<Buffer> {
  return (await file.read(Buffer.alloc(length), 0, length, at)).buffer;
}
