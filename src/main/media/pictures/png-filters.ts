// Undoes PNG's filters. In line art a row is much like the one above, so only what differs is worked out.

export const [NONE, SUB, UP, AVERAGE, PAETH] = [0, 1, 2, 3, 4];
/** After this many bytes that match the row above, a zero in the filtered row means another match. */
const SETTLED = 8;

/** A row of pixels, as bytes and as words that can be compared four bytes at a time. */
export interface Row {
  bytes: Uint8Array;
  words: Int32Array;
}

export function blankRow(length: number): Row {
  const words = new Int32Array(Math.ceil(length / 4));
  return { bytes: new Uint8Array(words.buffer, 0, length), words };
}

/** The start of the first word, from the one that holds byte `from`, in which the rows differ. */
export function nextChange(a: Int32Array, b: Int32Array, from: number): number {
  let word = from >> 2;
  while (word < a.length && a[word] === b[word]) word++;
  return 4 * word;
}

/** Gives a function that takes each stored row in turn, and fills `row` with its pixels. */
export function unfiltering(
  length: number,
  channels: number,
): (stored: Uint8Array, above: Row, row: Row) => void {
  const [zeros, filtered] = [blankRow(length), blankRow(length)];
  return (stored, above, row) => {
    const filter = stored[0] as number;
    filtered.bytes.set(stored.subarray(1));
    row.bytes.set(filter === UP || filter === PAETH ? above.bytes : filtered.bytes);
    if (filter === SUB) addLeft(row.bytes, channels);
    else if (filter === AVERAGE) addAverage(row.bytes, above.bytes, channels);
    else if (filter !== NONE) {
      for (let at = 0; at < length; ) {
        at = nextChange(filtered.words, zeros.words, at);
        at = patch(row.bytes, above.bytes, filtered.bytes, at, filter === PAETH ? channels : length);
      }
    }
  };
}

function addLeft(row: Uint8Array, channels: number): void {
  for (let at = channels; at < row.length; at++)
    row[at] = (row[at] as number) + (row[at - channels] as number);
}

function addAverage(row: Uint8Array, above: Uint8Array, channels: number): void {
  for (let at = 0; at < row.length; at++) {
    const left = at < channels ? 0 : (row[at - channels] as number);
    row[at] = (row[at] as number) + ((left + (above[at] as number)) >> 1);
  }
}

/** Works from `start` until the row has settled, and says where. With nothing `back` to the left, Paeth is Up. */
function patch(
  row: Uint8Array,
  above: Uint8Array,
  filtered: Uint8Array,
  start: number,
  back: number,
): number {
  let at = start;
  for (let matches = 0; matches < SETTLED && at < row.length; at++) {
    const up = above[at] as number;
    const guess = at < back ? up : paeth(row[at - back] as number, up, above[at - back] as number);
    row[at] = (filtered[at] as number) + guess;
    matches = row[at] === up ? matches + 1 : 0;
  }
  return at;
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  if (toLeft <= toUp && toLeft <= toCorner) return left;
  return toUp <= toCorner ? up : corner;
}
