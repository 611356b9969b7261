import type { Design } from '../../common/formats/design.ts';
import { boxOf, type Drawing } from '../../common/geometry.ts';
import { categoryKey } from '../../common/measure/index.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import { decodeText, parseJson } from '../system/index.ts';
import { asDoodle, creditOf, DOODLE_SIDE, strokesOf } from './doodle.ts';
import { populationOf, strokeStatistics } from './population.ts';
import { checkDesign, wordOf } from './record.ts';
import type { RealDoodles } from './types.ts';

/** One doodle has no neighbour to be compared with. */
const FEWEST = 2;

export default function readReferences({ bytes, what }: { bytes: Uint8Array; what: string }): RealDoodles {
  return parseReferences(bytes, what);
}

/** A file of real doodles: one Quick, Draw! record on each line. */
export function parseReferences(bytes: Uint8Array, what: string): RealDoodles {
  const records = decodeText(bytes, what)
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() === '' ? [] : parseRecord(line, `${what}, line ${index + 1}`)));
  const [word = null, other] = new Set(records.map((record) => categoryKey(wordOf(record))).filter(Boolean));
  if (other) throw new Refusal(`${what} mixes "${word}" with "${other}". Give a file of one category.`);
  const drawings = records
    .filter(isRecognised)
    .map(({ drawing }) => strokesOf(drawing))
    .filter((strokes) => strokes.length > 0)
    .map((strokes) => (isSimplified(strokes) ? strokes : asDoodle(strokes)));
  if (drawings.length < FEWEST) {
    throw new Refusal(
      `${what} holds ${counted(drawings.length, 'recognised doodle')}. Give at least ${FEWEST}, one on each line.`,
    );
  }
  return {
    word,
    credit: records.map(creditOf).find(Boolean) ?? null,
    drawings: drawings.map((strokes) => JSON.stringify(strokes)),
    strokeCounts: drawings.map((strokes) => strokes.length),
    population: populationOf(drawings.map(strokeStatistics)),
  };
}

function parseRecord(line: string, what: string): Design {
  try {
    return parseJson(Buffer.from(line), what, checkDesign);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(`${error.message} Each line must be one Quick, Draw! record.`);
  }
}

/** A studio's own doodles say nothing about it, and all count. */
function isRecognised({ recognized }: Design): boolean {
  return !/^(false|0|no)$/i.test(String(recognized).trim());
}

/** Quick, Draw!'s raw files keep every point, where it lay on the screen. */
function isSimplified(strokes: Drawing): boolean {
  const { left, top, right, bottom } = boxOf(strokes.flat());
  return Math.min(left, top) >= 0 && Math.max(right, bottom) <= DOODLE_SIDE;
}
