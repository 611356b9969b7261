import { readEntry } from './entry.ts';
import { ledgerLines } from './file.ts';
import { type BareLink, type Flaw, isFlaw } from './link.ts';

/** Each line of a block, checked by itself, up to the first that has a flaw. */
export default function readLinks({ buffer, byteOffset, length }: Uint8Array): (BareLink | Flaw)[] {
  const links: (BareLink | Flaw)[] = [];
  for (const line of ledgerLines(Buffer.from(buffer, byteOffset, length))) {
    const link = readEntry(line);
    if (isFlaw(link)) return [...links, link];
    const { id, sequence, previous, revision, parent } = link;
    links.push({ id, sequence, previous, revision, parent });
  }
  return links;
}
