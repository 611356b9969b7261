import { stat } from 'node:fs/promises';
import sharp from 'sharp';
import { isImageName } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import type { Harvest } from './types.ts';

/** A flat 4K PNG is about half this. */
const MAX_BLANK_BYTES = 2 ** 16;

/** Pictures of one flat colour that several lots hold. A drawing program saves every empty frame alike. */
export async function blanksAmong(harvests: Harvest[], { signal }: Work): Promise<Set<string>> {
  const holders = Map.groupBy(
    harvests.flatMap(({ media }) => [...media]),
    ([identity]) => identity,
  );
  const blanks = new Set<string>();
  for (const [identity, [first, second]] of holders) {
    signal?.throwIfAborted();
    // One that cannot be read keeps its lots together, which is the safe side.
    if (first && second && (await isBlank(first[1]).catch(() => false))) blanks.add(identity);
  }
  return blanks;
}

async function isBlank(path: string): Promise<boolean> {
  if (!isImageName(path) || (await stat(path)).size > MAX_BLANK_BYTES) return false;
  const { data, info } = await sharp(path).raw().toBuffer({ resolveWithObject: true });
  return data.subarray(info.channels).equals(data.subarray(0, -info.channels));
}
