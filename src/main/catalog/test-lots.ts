// Testing one lot, or each lot of a folder.

import type { TakeTests } from '../../common/measure/index.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import { eachReported } from '../../common/work.ts';
import { openModel, openReferences } from '../doodles/index.ts';
import { findKnownTake, type Lot, lotAt, openLot } from '../lots/index.ts';
import { type MeasureOptions, measureTake, parentOf, takeTests } from '../measure/index.ts';
import { messageOrThrow } from '../system/index.ts';
import { findLots } from './find-lots.ts';
import { inspectLot } from './inspection.ts';
import { viewLot } from './lot-view.ts';

export interface TestRequest extends MeasureOptions {
  /** The newest take unless given. */
  take?: string;
}

interface TestedLots {
  tested: (TakeTests & { path: string })[];
  /** Why a lot of the folder could not be tested. */
  problems: string[];
}

export async function testLots(path: string, request: TestRequest, work: Work = {}): Promise<TestedLots> {
  // A mistyped path is refused once, and not stored as a result in every lot.
  if (request.reference !== undefined) await openReferences(request.reference, work);
  if (request.model !== undefined) await openModel(request.model);
  const only = await lotAt(path);
  if (only)
    return {
      tested: [await testLot(only, request.take ?? (await requireNewestTake(only)), request, work)],
      problems: [],
    };
  const outcome: TestedLots = { tested: [], problems: [] };
  const paths = await findLots(path);
  for (const each of eachReported(paths, 'Measuring the lots', work)) {
    try {
      const lot = await openLot(each);
      const take =
        request.take === undefined ? await newestTake(lot) : (await findKnownTake(lot, request.take))?.name;
      if (take !== undefined) outcome.tested.push(await testLot(lot, take, request, { signal: work.signal }));
    } catch (error) {
      outcome.problems.push(messageOrThrow(error));
    }
  }
  if (outcome.tested.length + outcome.problems.length > 0) return outcome;
  throw new Refusal(
    `${path} holds no lot with a take${request.take ? ` named "${request.take}"` : ''}. Add one first.`,
  );
}

export async function requireNewestTake(lot: Lot): Promise<string> {
  const take = await newestTake(lot);
  if (take !== undefined) return take;
  throw new Refusal(`${lot.path} has no take. Add one first.`);
}

async function newestTake({ path }: Lot): Promise<string | undefined> {
  return (await viewLot(await inspectLot(path))).takes.at(-1)?.name;
}

async function testLot(
  lot: Lot,
  take: string,
  options: MeasureOptions,
  work: Work,
): Promise<TestedLots['tested'][number]> {
  const ids = (await measureTake(lot, take, options, work)).map(({ id }) => id);
  const parent = await parentOf(lot, take);
  if (parent !== null) await measureTake(lot, parent, { ...options, reuse: true }, work);
  const tests = await takeTests(lot, take, options);
  return { ...tests, path: lot.path, results: tests.results.filter(({ id }) => ids.includes(id)) };
}
