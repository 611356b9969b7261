import { parseReferences } from './parse-references.ts';
import type { RealDoodles } from './types.ts';

export default function readReferences({ bytes, what }: { bytes: Uint8Array; what: string }): RealDoodles {
  return parseReferences(bytes, what);
}
