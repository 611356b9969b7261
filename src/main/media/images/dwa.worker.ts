import { readExr } from 'hdrify/dist/exr/readExr.js';
import { fromFloats } from './samples.ts';

/** The samples of an EXR with DWA compression, as 16-bit RGBA. */
export default function unpackDwa(file: Uint8Array): Uint16Array {
  return fromFloats(readExr(file).data, 4, 3, 1);
}
